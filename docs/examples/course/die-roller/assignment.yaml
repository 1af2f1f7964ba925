# A C++ program that draws with <random>, and stops at the end of input or at Ctrl-C.
format: 1
title: Die roller
programs:
  - { language: cpp, main: roll.cpp }
reference:
  solution: solution
