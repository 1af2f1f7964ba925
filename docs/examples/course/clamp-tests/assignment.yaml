# Students write node:test tests. They must pass a correct version, and catch each faulty one.
format: 1
title: Tests for clamp
programs:
  - { language: javascript, main: clamp.test.js }
reference:
  solution: solution
