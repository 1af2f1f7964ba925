import { expect, test } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { discover } from './discover.js';

const library = 'import random\nTABLE = dict(a=1)\n@wraps(print)\ndef f():\n    print(1)\n';
const guarded = 'if __name__ == "__main__":\n    main()\n';

test.each([
  [{ 'a.py': library, 'b.py': guarded }, ['b.py']],
  [{ 'pkg/a.py': guarded, 'b.py': `from pkg import a\n${guarded}` }, ['b.py']],
  [{ 'a.py': library, 'test_a.py': 'import a\na.f()', 'checks.py': 'from unittest import main\nmain()' }, ['a.py']],
  [{ 'a.py': library, 'b.py': 'import pkg.a' }, ['b.py']],
  [{ 'a.py': guarded, 'b.py': 'print(1)' }, ['a.py', 'b.py']],
  [{ 'a.js': 'f()' }, []],
])('the entry points of a solution (%#)', async (files, mains) => {
  const found = await discover(Object.entries(files).map(([path, text]) => textFile(path, text)));
  expect(found.map(({ main }) => main)).toEqual(mains);
});
