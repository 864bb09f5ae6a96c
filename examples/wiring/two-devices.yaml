# Saves go to the data folder, and are synced with a folder that the devices share.
# Replace "shared" with a postgres, s3, dropbox, gdrive or onedrive backend to sync across a network.
game: ferry
backends:
  disk:    {type: filesystem}
  shared:  {type: filesystem, path: ../shared-saves}
  default: {type: synced, local: disk, remote: shared}
