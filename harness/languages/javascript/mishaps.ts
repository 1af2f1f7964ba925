import type { MishapTable } from '../../core/model/mishap.js';

export const mishaps: MishapTable = [
  [
    /^ReferenceError: (?!prompt |alert |confirm |document |window |require |module |exports |__)(\S+) is not defined/,
    (name) => ({ is: 'unknown-name', name }),
  ],
  [/^TypeError: Cannot (?:read|set|destructure) propert/, () => ({ is: 'nothing' })],
  [/^TypeError: \S+\.(\w+) is not a function/, (name) => ({ is: 'no-member', name })],
  [/^TypeError: \S+ is not a function/, () => ({ is: 'not-callable' })],
  [/^TypeError: .* is not iterable/, () => ({ is: 'not-iterable' })],
  [/^TypeError: Reduce of empty array/, () => ({ is: 'empty' })],
  [/^RangeError: Maximum call stack/, () => ({ is: 'recursion' })],
];
