# A C++ class, tried in stages, with an exception and operator<<.
format: 1
title: Lift
programs:
  - { language: cpp, main: lift.cpp }
reference:
  solution: solution
