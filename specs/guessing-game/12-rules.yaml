format: 1
step: rules
title: Lists and tuples only
points: 5
cases:
  - name: no dict, set or other container
    rule:
      message: This assignment allows only lists and tuples, and no dict, set or other container.
      forbid:
        python:
          any:
            - kind: dictionary
            - kind: dictionary_comprehension
            - kind: set
            - kind: set_comprehension
            - kind: call
              has: {field: function, regex: '^(builtins\.)?(dict|set|frozenset|bytearray|(dict|set)\.\w+)$'}
            - kind: dotted_name
              regex: ^(collections|array|queue)$
              inside: {any: [{kind: import_statement}, {kind: import_from_statement}, {kind: aliased_import}]}
