/**
 * A tie has several right answers. The solution breaks it by the order of the items or by their values, so a tie shows
 * as an answer that depends on one of those, where no example's does. A number halfway between two roundings is a tie too.
 */
import type { Recording } from '../../core/model/recording.js';
import type { Value } from '../../core/model/value.js';
import type { Likeness } from './likeness.js';
import { isRoundedOtherwise, nudged } from './rounding.js';
import { distinct, type Order } from './shapes/shape.js';

/** An input, and what the reference did with it. */
export interface Answered {
  values: Value[];
  recording: Recording;
  /** What the reference does with other values, and the same draws. */
  runWith(others: Value[][]): Promise<Recording[]>;
  /** Whether a case that was made of this run would pass the other. */
  accepts(other: Recording): boolean;
}

const mostExamples = 8;
const wordsAndNumbers = /-?\d+(?:\.\d+)?|\p{L}+/gu;
const answerIn = ({ returned, turns }: Recording): string => `${JSON.stringify(returned)} ${turns.at(-1)?.printed}`;
const allIn = ({ returned, turns }: Recording): string =>
  `${JSON.stringify(returned)} ${turns.map(({ printed }) => printed).join(' ')}`;
const bySize = (a: unknown, b: unknown): number => Number(a) - Number(b) || (String(a) < String(b) ? -1 : 1);

export class Ties {
  private mindsOrder: Promise<boolean> | undefined;
  private picksItems: Promise<boolean> | undefined;
  private isAlwaysHalfway: Promise<boolean> | undefined;
  private readonly examples: Answered[];

  /** `constants` are the numbers in the solution. */
  constructor(
    private readonly likeness: Likeness,
    examples: Answered[],
    private readonly constants: number[],
  ) {
    this.examples = examples.slice(0, mostExamples);
  }

  async isIn(input: Answered): Promise<boolean> {
    if (await this.isHalfway(input)) {
      // A solution that cuts digits off is on the brink with any exact answer.
      this.isAlwaysHalfway ??= Promise.all(this.examples.map((example) => this.isHalfway(example))).then((verdicts) =>
        verdicts.every(Boolean),
      );
      if (!(await this.isAlwaysHalfway)) return true;
    }
    this.mindsOrder ??= Promise.all(this.examples.map((example) => this.ignoresOrder(example))).then((verdicts) =>
      verdicts.includes(false),
    );
    if (!(await this.mindsOrder) && !(await this.ignoresOrder(input))) return true;
    this.picksItems ??= Promise.all(this.examples.map((example) => this.whenSwapped(example))).then(
      (effects) => effects.includes('follows') && !effects.includes('differs'),
    );
    return (await this.picksItems) && (await this.whenSwapped(input)) === 'differs';
  }

  private async isHalfway({ values, recording, runWith, accepts }: Answered): Promise<boolean> {
    const answer = allIn(recording);
    if (!/\d\.\d/.test(answer)) return false;
    const runs = await runWith(nudged(values, !this.constants.every(Number.isInteger)));
    return runs.some((run) => isRoundedOtherwise(answer, allIn(run), this.constants) && !accepts(run));
  }

  private async ignoresOrder({ values, runWith, accepts }: Answered): Promise<boolean> {
    return (await runWith(this.likeness.reorderings(values))).every(accepts);
  }

  /** The least item of each list trades its value with the greatest, and so on. An answer that names items should follow. */
  private async whenSwapped({ values, recording, runWith }: Answered): Promise<'stays' | 'follows' | 'differs'> {
    const swaps = new Map<string, string>();
    const swapped: Order = (items) => {
      if (items.some((item) => typeof item === 'object')) return items;
      const sorted = distinct(items).sort(bySize);
      const other = (item: (typeof items)[number]): typeof item => sorted.at(-1 - sorted.indexOf(item)) ?? item;
      for (const item of sorted) swaps.set(String(item), String(other(item)));
      return items.map(other);
    };
    const others = this.likeness.reordered(values, swapped);
    if (JSON.stringify(others) === JSON.stringify(values)) return 'stays';
    const [run] = await runWith([others]);
    const answer = answerIn(recording);
    const due = answer.replace(wordsAndNumbers, (item) => swaps.get(item) ?? item);
    if (!run || answerIn(run) !== due) return 'differs';
    return due === answer ? 'stays' : 'follows';
  }
}
