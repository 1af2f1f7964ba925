/** Why a case failed, as data. `feedback/causes/` words it. Each is about the line that `Why.lines.cause` gives. */
import type { Location } from './location.js';
import type { PrintedCause, SourceCause } from './untraced-cause.js';
import type { Value } from './value.js';

/** A piece of the student's code, with its value in this run if that is known. */
export interface Operand {
  code: string;
  value?: Value | undefined;
}

/** A condition that was tested, and the values that decided it. */
export interface Test {
  at: Location;
  code: string;
  outcome: boolean;
  operands: Operand[];
}

/** Why a line did not run: the loop around it had no pass, or the condition before it never went its way. */
export type Bar = { emptyLoop: Location; over?: Operand | undefined } | { test: Test; times: number };

export type Cause = CrashCause | NothingCause | LoopCause | ValueCause | PrintedCause | SourceCause;

export type CrashCause =
  /** `loop` is set where the index is that loop's: a `counter` that went too far, an `item`, or a count of a list that has since `shrunk`. */
  | {
      kind: 'index-out-of-range';
      access: string;
      of: string;
      index: Operand;
      length: number;
      loop?: { at: Location; gives: 'counter' | 'item' | 'shrunk' } | undefined;
    }
  | { kind: 'missing-key'; of: string; key: Operand; keys: Value[] }
  | {
      kind: 'unknown-name';
      name: string;
      near?: string | undefined;
      /** It is a variable of this other function, or of a block that has ended. */
      ownedBy?: string | undefined;
      use: 'call' | 'comparison' | 'value';
      variables: string[];
    }
  | { kind: 'function-as-value'; name: string; near?: string | undefined; hasSquareBrackets: boolean }
  /** `isOwnLoop`: the head of a loop uses the variable that it sets. */
  | {
      kind: 'unset-variable';
      name: string;
      isOwnLoop?: boolean;
      near?: string | undefined;
      setAt: Location;
      bar?: Bar | undefined;
    }
  /** An assignment in a function hides the top level's variable, or a function, of the same name. */
  | { kind: 'hidden-name'; name: string; setAt: Location; hides: 'variable' | 'function' }
  | { kind: 'mixed-types'; operator: string; left: Operand; right: Operand; isTyped: boolean }
  | {
      kind: 'wrong-use';
      use:
        | 'loop'
        | 'extend'
        | 'convert'
        | 'call'
        | 'index'
        | 'as-index'
        | 'length'
        | 'change'
        | 'unpack'
        | 'join'
        | 'sum';
      operand: Operand;
      /** It is the length of this. */
      lengthOf?: string | undefined;
    }
  | { kind: 'no-such-member'; owner: Operand; name: string }
  | { kind: 'not-called'; code: string; hasSquareBrackets: boolean }
  | { kind: 'argument-count'; name: string; given: number; parameters: string[] }
  | { kind: 'no-such-item'; call: string; of: Operand; item?: Operand | undefined }
  | { kind: 'not-a-number'; call: string; text: Operand }
  | { kind: 'zero-divisor'; divisor: string }
  | { kind: 'endless-recursion'; calls: { name: string; args: Value[] }[] };

export type NothingCause =
  /** `holder` is the variable that was given the call's result. */
  | { kind: 'gives-nothing'; call: string; changes?: string | undefined; holder?: string | undefined }
  /** `answer` is a variable that held what was expected. */
  | { kind: 'no-return'; function: string; answer?: string | undefined; prints: boolean }
  | { kind: 'fell-off-end'; function: string; bar?: Bar | undefined; loop?: Location | undefined }
  | { kind: 'return-in-loop'; loop: Location }
  | { kind: 'bare-return'; function: string }
  | { kind: 'result-dropped'; code: string };

export type LoopCause =
  | {
      kind: 'first-pass';
      loop: Location;
      by: 'return' | 'break';
      first?: Operand | undefined;
      items?: number | undefined;
    }
  /** `missed` is the counter's value, or the item, that the loop leaves out or should have. */
  | { kind: 'stops-short' | 'starts-late' | 'one-pass-too-many'; counter: Operand; missed: Operand }
  | { kind: 'reset-in-loop'; name: string; loop: Location; lost: Value; to: Value }
  | { kind: 'never-reset'; name: string; loop: Location; kept: Value }
  | {
      kind: 'changed-while-walked';
      name: string;
      loop: Location;
      from: Value | undefined;
      to: Value | undefined;
      grew: boolean;
    }
  | { kind: 'index-for-item'; name: string; of: string; loop: Location }
  | { kind: 'used-after-loop'; variable: Operand; loop: Location; over: string }
  | { kind: 'always-a-member'; code: string; item: string; of: string; outcome: boolean }
  | { kind: 'condition-unchanged'; code: string; operands: Operand[]; passes?: number }
  | { kind: 'no-pass'; bar: Bar; test?: Test | undefined; returned: Operand; by: Location }
  | { kind: 'decides-early'; name: string; test: Test; loop: Location; passes: number; items: number }
  | { kind: 'wrong-removal'; name: string; from: Value[]; index: number }
  | { kind: 'item-skipped'; name: string; item: Value; test: Test }
  /** `due` is the item that belongs in its place. `test` let it in, and `stop` failed to end the loop before it. */
  | {
      kind: 'wrong-item';
      name: string;
      item: Value;
      due?: Value | undefined;
      added: Location;
      test?: Test | undefined;
      stop?: Location | undefined;
    }
  /** The result is still the value that it started with. */
  | { kind: 'never-updated'; variable: Operand; update: Location; bar: Bar };

export type ValueCause =
  | { kind: 'argument-changed'; name: string; from: Value; to: Value; alias?: string | undefined }
  | { kind: 'wrong-order'; isReversed: boolean; by?: 'set' | 'sort' | undefined }
  | { kind: 'wrong-variable'; returned: string; holder: string }
  | { kind: 'wrong-container'; name: string; made: Value; expected: Value }
  | { kind: 'boundary'; test: Test }
  | { kind: 'never-equal'; left: Operand; right: Operand }
  | { kind: 'wrong-part'; wanted: Operand; compared: Operand; holder: string }
  | { kind: 'nested-item'; code: string; of: string; wanted: Value; holder: Value }
  | { kind: 'always-true'; code: string; alone: string }
  | { kind: 'whole-division'; code: string; left?: number; right?: number }
  /** `text` is that of both sides, where they were seen. */
  | { kind: 'same-string'; code: string; text?: string | undefined }
  | { kind: 'text-for-number'; operator: string; left: Operand; right: Operand; result: Value }
  | { kind: 'sum-after-text'; terms: Operand[] }
  /** `first` is the greater number, and comes first as text. */
  | { kind: 'sorted-as-text'; code: string; first: Value; second: Value }
  | { kind: 'leftover-enter'; read: string; earlier: Location }
  | { kind: 'unused-parameter'; function: string; parameter: Operand }
  | { kind: 'never-read'; name: string };

/** What the shown cases that fail have in common. */
export type Pattern =
  | { kind: 'only-empty' | 'only-zero' | 'only-ties' | 'only-negative' }
  | { kind: 'off-by-one'; by: 1 | -1; cases: number };
