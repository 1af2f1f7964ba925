format: 1
step: A
title: Write each run of equal bytes as its length and the byte
points: 10
cases:
  - name: three runs
    args: [row.txt, row.bin]
    files: { row.txt: { path: data/row.txt } }
    filesAfter: { row.bin: { equals: data/row.bin } }
  - name: a missing file is an error, and nothing is written
    args: [none.txt, row.bin]
    exit: nonzero
    filesAfter: { row.bin: { exists: false } }
