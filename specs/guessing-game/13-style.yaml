format: 1
step: style
title: Style
points: 0
cases:
  - name: a header comment
    rule: {style: header-comment}

  - name: docstrings
    rule: {style: docstrings}

  - name: snake_case names
    rule: {style: snake-case}

  - name: verbs in function names
    rule: {style: verb-names}

  - name: four-space indents
    rule: {style: indents}

  - name: spaces around operators
    rule: {style: operator-spaces}

  - name: no magic numbers
    rule: {style: magic-numbers}

  - name: short functions
    rule: {style: short-functions}

  - name: the word is drawn with randrange
    rule:
      message: Any fair draw earns the points, but the handout asks for random.randrange.
      require:
        python: {kind: identifier, regex: ^randrange$}
