# Students write JUnit tests, which must pass a right class and catch each faulty one.
format: 1
title: Tests for postage
programs:
  - { language: java, main: PostageTest.java }
reference: { solution: solution }
