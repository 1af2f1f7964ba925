# A C program that writes a binary file. Its input and the bytes to expect are files named by path.
format: 1
title: Run lengths
programs:
  - { language: c, main: pack.c }
reference:
  solution: solution
