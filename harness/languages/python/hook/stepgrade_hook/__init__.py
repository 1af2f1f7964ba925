"""The part of stepgrade that runs inside a student's Python. See harness/core/model/protocol.ts.

Call `job.install()` once, `job.prepare(request)` or `source.warm(main)` if you like, and `job.run(request)` for each.
A job ends its process, so each needs a copy of its own. The current folder holds the program's files.
"""
