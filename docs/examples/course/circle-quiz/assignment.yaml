# A JavaScript quiz with scripted draws, free wording, and a number within a tolerance.
format: 1
title: Circle quiz
programs:
  - { language: javascript, main: quiz.js }
reference:
  solution: solution
