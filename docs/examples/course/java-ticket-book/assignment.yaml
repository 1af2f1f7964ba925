# A class with no main method, tried in stages, with an exception that it must throw.
format: 1
title: A book of tickets
programs:
  - { language: java, main: TicketBook.java }
reference: { solution: solution }
