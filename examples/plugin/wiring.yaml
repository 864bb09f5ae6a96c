backends:
  default: {type: zip, file: saves.zip}
