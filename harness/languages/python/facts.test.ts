import { expect, test } from 'vitest';
import { bytesOf, textFile } from '../../core/model/file.js';
import { python } from './facts.js';
import { providedPaths } from './provided.js';

test.each([
  ['# -*- coding: latin-1 -*-\n', true],
  ['#!/usr/bin/python\r\n# coding=cp1251\r\n', true],
  ['# coding: utf-8\n', false],
  ['x = 1\n# coding: latin-1\n', false],
  ['#\n#\n# coding: latin-1\n', false],
])('%j declares an encoding: %s', (source, declares) =>
  expect(python.declaresEncoding(bytesOf(source))).toBe(declares),
);

test.each([
  ['TypeError', 'can only concatenate str (not "int") to str', 'Convert one of them'],
  ['TypeError', "'<' not supported between instances of 'str' and 'int'", 'Convert one of them'],
  ['TypeError', "unsupported operand type(s) for -: 'str' and 'str'", 'Both sides are text'],
  ['TypeError', "'NoneType' object is not subscriptable", 'without a return'],
  ['FileNotFoundError', "[Errno 2] No such file or directory: 'C:\\\\a.txt'", 'your own computer'],
  ['FileNotFoundError', "[Errno 2] No such file or directory: 'data\\names.txt'", 'special character'],
  ['ModuleNotFoundError', "No module named 'winsound'", 'only on Windows'],
  ['AttributeError', "module 'random' has no attribute 'randint'", 'your own files'],
  ['EOFError', 'EOF when reading a line', 'more lines than the input has'],
  ['TypeError', 'Card() takes no arguments', 'two underscores'],
])('%s: %s has its advice', (error, message, says) =>
  expect(python.advise({ kind: 'crash', error, message, frames: [] })).toContain(says),
);

test("a provided folder stands for its files, unless it holds one of the student's", () => {
  const provided = ['web/a.py', 'web/b/c.py', 'lib/given.py'].map((path) => ({
    ...textFile(path, ''),
    provided: true,
  }));
  expect(providedPaths([...provided, textFile('lib/own.py', '')])).toEqual(['web', 'lib/given.py']);
});
