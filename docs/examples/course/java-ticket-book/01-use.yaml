format: 1
step: A
title: Using tickets
points: 10
cases:
  - name: a book counts down
    stages:
      - { call: book = TicketBook(3) }
      - { call: book.use(2) }
      - { call: book.left(), returns: 1 }
      - { call: str(book), returns: 1 of 3 left }
  - name: asking for too many changes nothing
    stages:
      - { call: book = TicketBook(3) }
      - { call: book.use(4), raises: IllegalStateException }
      - { call: book.left(), returns: 3 }
