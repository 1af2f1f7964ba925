# C functions with an array, a pointer and a global variable, using a header that the course provides.
format: 1
title: Rainfall
programs:
  - { language: c, main: rain.c }
provided: provided
reference:
  solution: solution
