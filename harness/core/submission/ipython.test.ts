import { expect, test } from 'vitest';
import { asPython } from './ipython.js';

test.each([
  ['len?\n?len\nnp.*load*??', '# len?\n# ?len\n# np.*load*??'],
  ["if x:\n    !echo it's (\n    %ls\ny = 1", "if x:\n    pass  # !echo it's (\n    pass  # %ls\ny = 1"],
  ['%time x = f(1)\ny = %time f(2)', 'x = f(1)\ny = f(2)'],
  ['a = !ls\nb = %timeit -o f()', 'a = []  # !ls\nb = None  # %timeit -o f()'],
  ['!pip install a \\\n  b\nx = 1', '# !pip install a \\\n#   b\nx = 1'],
  ['%run tools.py', 'from tools import *'],
  ['pip install numpy', '# %pip install numpy'],
  ['%%bash\nls', '# %%bash\n# ls'],
  ['%%time\nx = 1', '# %%time\nx = 1'],
  ['  if x:\n    y()', 'if x:\n  y()'],
  ['>>> if x:\n...     y()', 'if x:\n    y()'],
])('%j becomes Python', (cell, python) => expect(asPython(cell)).toBe(python));

test.each([
  'x = (a\n%b\n!= c)',
  'x = a \\\n%b',
  "text = '''\n%s\nwhy?\n'''",
  'x = 1  # why?\n# why?',
  'ask("(", \'Why?\')\n\n\nx %= 2',
  'time = 3',
  'run (3)',
])('%j is Python already', (cell) => expect(asPython(cell)).toBe(cell));
