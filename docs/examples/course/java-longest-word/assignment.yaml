# A program that reads to the end of its input, with hasNext.
format: 1
title: The longest word
programs:
  - { language: java, main: Longest.java }
reference: { solution: solution }
