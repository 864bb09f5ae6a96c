game: tide
backends:
  disk: {type: filesystem, path: files}
  db:   {type: h2, path: saves}
codecs: [gzip, {type: hmac, key: not-a-secret-only-for-this-sample}]
autosave:
  tee:
    - {type: rollingSnapshots, backend: db, keep: 3}
    - {type: singleSlot, backend: disk, transforms: [stripHistory]}
manual: {backend: disk, slots: 8, transforms: [stripHistory]}
history: {strategy: diff, window: 100, persist: disk}
