# A TypeScript class, tried in stages, with the errors that it must throw.
format: 1
title: Locker
programs:
  - { language: typescript, main: locker.ts }
reference:
  solution: solution
