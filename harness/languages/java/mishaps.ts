import type { MishapTable } from '../../core/model/mishap.js';

export const mishaps: MishapTable = [
  [/^\w*IndexOutOfBoundsException:/, () => ({ is: 'index' })],
  [/^NullPointerException:/, () => ({ is: 'nothing' })],
  [/^ArithmeticException: \/ by zero/, () => ({ is: 'zero-divisor' })],
  [/^StackOverflow/, () => ({ is: 'recursion' })],
  [/^ConcurrentModificationException:/, () => ({ is: 'changed-in-loop' })],
  [/^NumberFormatException:/, () => ({ is: 'not-a-number' })],
];
