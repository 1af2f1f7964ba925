/** The parts that the sentences on causes are made of. */
import type { Bar, Cause, Operand, Test } from '../../model/cause.js';
import type { Value } from '../../model/value.js';
import { listOf, oneLine } from '../../support/text.js';
import { lineName } from '../faults.js';
import { briefly, typeOf, type Words } from '../wording.js';

/** `message` follows the sentence on what went wrong. `cause` has none of the run's values, so a class can be grouped by it. */
export interface CauseWords {
  message: string;
  cause: string;
}

export type Wordings<Of extends Cause = Cause> = {
  [Kind in Of['kind']]: (cause: Of & { kind: Kind }, say: Phrases) => CauseWords;
};

export const sentenceCase = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Code with spaces outside its brackets is quoted, so that it stands apart from the sentence. */
export const code = (text: string): string =>
  /\s/.test(text.replace(/(?<=\w)(\([^()]*(\([^()]*\)[^()]*)*\)|\[[^\]]*\])|^\[.*\]$|^"[^"]*"$|^'[^']*'$/g, ''))
    ? `"${text}"`
    : text;

export class Phrases {
  /** `here` names the line that the cause is about. */
  constructor(
    readonly words: Words,
    readonly here: string,
  ) {}

  value(value: Value | undefined): string {
    return briefly(value ?? null, this.words);
  }

  type(value: Value | undefined): string {
    return typeOf(value ?? null, this.words);
  }

  /** Whether the code is just its value, written out. */
  isLiteral({ code: text, value }: Operand): boolean {
    const bare = (written: string): string => written.replace(/[\s'",]/g, '');
    return bare(text) === bare(this.value(value));
  }

  /** "total is 6". */
  is(operand: Operand): string {
    return `${code(operand.code)} is ${this.value(operand.value)}`;
  }

  /** "total is a whole number (6)", or "6 is a whole number". */
  isOfType(operand: Operand): string {
    const isEmpty = ['[]', '()'].includes(this.value(operand.value));
    return `${code(operand.code)} is ${isEmpty ? this.type(operand.value).replace('a ', 'an empty ') : this.type(operand.value)}${this.isLiteral(operand) || isEmpty ? '' : ` (${this.value(operand.value)})`}`;
  }

  /** ""n > 3" on line 4 is false, as n is 3". */
  test({ at, code: text, outcome, operands }: Test): string {
    const values = operands.length > 0 ? `, as ${listOf(operands.map((operand) => this.is(operand)))}` : '';
    return `${code(text)} on ${lineName(at)} is ${outcome}${values}`;
  }

  bar(bar: Bar): string {
    if ('test' in bar)
      return bar.times > 1
        ? `${code(bar.test.code)} on ${lineName(bar.test.at)} is ${bar.test.outcome} ${bar.times === 2 ? 'both' : `all ${bar.times}`} times`
        : this.test(bar.test);
    return `${bar.over ? `${code(bar.over.code)} is empty, so ` : ''}the loop on ${lineName(bar.emptyLoop)} makes no pass`;
  }
}

export const safely = ({ message, cause }: CauseWords): CauseWords => ({
  message: oneLine(message),
  cause: oneLine(cause),
});
