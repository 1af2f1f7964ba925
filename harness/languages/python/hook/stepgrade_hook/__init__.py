"""The part of stepgrade that runs inside a student's Python. See harness/run/protocol.ts."""
