format: 1
step: G
title: Read the words and draw one
points: 10
cases:
  - name: a file that ends in a newline
    files: {small_word_file.txt: "tycoon\nsmall\nassertive\ncourage\ndirty\n"}
    call: read_words('small_word_file.txt')
    returns: [tycoon, small, assertive, courage, dirty]

  - name: a file with no last newline
    files: {small_word_file.txt: "tycoon\nsmall\nassertive\ncourage\ndirty"}
    call: read_words('small_word_file.txt')
    returns: [tycoon, small, assertive, courage, dirty]

  - name: a file of one word
    files: {one.txt: "noun"}
    call: read_words('one.txt')
    returns: [noun]

  - name: the file gets closed
    files: {pets.txt: "cat\ndog"}
    call: read_words('pets.txt')
    returns: [cat, dog]
    closesFiles: true

  - name: each of five words can be drawn
    call: get_word(['mist', 'ideal', 'bait', 'sheet', 'supply'])
    outcomes: [mist, ideal, bait, sheet, supply]

  - name: each of two words can be drawn
    call: get_word(['left', 'right'])
    outcomes: [left, right]

  - name: each of twelve words can be drawn
    call: get_word(['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'])
    outcomes: [jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec]

  - name: a list of one word, which stays in it
    call: |
      words = ['only']
      get_word(words)
    returns: only
    after: {words: [only]}
