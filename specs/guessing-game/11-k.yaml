format: 1
step: K
title: Handle a missing file
points: 5
cases:
  - name: a file that does not exist
    files: {nonexistent_file.txt: null}
    call: run_guessing_game('nonexistent_file.txt')
    transcript: |
      The provided file location is not valid. Please enter a valid path to a file.
    ending: returns

  - name: a folder that does not exist
    files: {nowhere/words.txt: null}
    call: run_guessing_game('nowhere/words.txt')
    transcript: |
      The provided file location is not valid. Please enter a valid path to a file.
    ending: returns
