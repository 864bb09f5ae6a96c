# yaml-language-server: $schema=../../docs/wiring.schema.json
backends:
  tab:  {type: session}
  db:   {type: h2, path: db/saves}
  disk: {type: filesystem, path: files}
autosave:
  timing: {type: debounced, ms: 200}
  tee:
    - {type: rollingSnapshots, backend: tab, keep: 50}  # quick, and gone when the game exits
    - {type: rollingSnapshots, backend: db, keep: 10}   # lasts
    - {type: singleSlot, backend: disk}                 # one file that the player can see
manual: {backend: db, slots: 8}
