/** What a language's error says went wrong, in terms that every language has. */
export type Mishap =
  | {
      is:
        | 'index'
        | 'key'
        | 'nothing'
        | 'zero-divisor'
        | 'recursion'
        | 'changed-in-loop'
        | 'index-type'
        | 'unpack'
        | 'not-texts';
    }
  | { is: 'unknown-name' | 'unset'; name: string }
  /** A function was given an empty collection, or asked for an item that is not in one. */
  | { is: 'empty' | 'absent-item' }
  | { is: 'not-a-number' | 'function-as-value' }
  | { is: 'operands'; operator: string }
  | { is: 'not-iterable' | 'not-callable' | 'not-indexable' | 'no-length' | 'unchangeable' }
  | { is: 'no-member'; name: string }
  | { is: 'arguments'; name: string };

/** For each pattern of `Type: message`, what it means. The first that fits is used. */
export type MishapTable = [pattern: RegExp, read: (...groups: string[]) => Mishap][];
