import type { SharedReference } from '../generate/examples.js';
import { type Assignment, calleesOf, type RunCase, runCases } from '../model/assignment.js';
import type { Ability } from '../model/language.js';
import { groupBy } from '../support/lists.js';
import { canRun } from './abilities.js';
import { tryOtherDraws } from './other-draws.js';
import { isSound, type Subject, type TriedCase, tryCase } from './try-case.js';

/** Tries one program's cases with its own code alone, each at most once. */
export class OwnTries {
  /** The cases of the assignment that the program's language can run. Hidden ones are not among them until they are admitted. */
  cases: RunCase[];
  private readonly all: RunCase[];
  private readonly tried = new Map<RunCase, Promise<TriedCase>>();

  constructor(
    readonly assignment: Assignment,
    public subject: Subject,
    abilities: Ability[],
    readonly reference: SharedReference,
  ) {
    this.all = assignment.steps.flatMap(runCases).filter((item) => canRun(item, abilities));
    this.cases = this.all.filter(({ hidden }) => !hidden);
  }

  /** From here on every run counts as hidden. */
  admitHidden(): void {
    this.cases = this.all;
    this.subject = { ...this.subject, hidden: this.all.some(({ hidden }) => hidden) };
  }

  of(item: RunCase): Promise<TriedCase> {
    const tried = this.tried.get(item) ?? tryCase(item, this.subject, this.reference);
    this.tried.set(item, tried);
    return tried;
  }

  /** Runs these cases, and settles how the program's draws are to be taken. */
  async begin(cases: RunCase[]): Promise<void> {
    const longFirst = cases.toSorted((a, b) => Number(Boolean(b.generate)) - Number(Boolean(a.generate)));
    await Promise.allSettled(longFirst.map((item) => this.of(item)));
    if (this.subject.mapping) return;
    const { mapping, tried } = await tryOtherDraws(this, cases);
    this.subject = { ...this.subject, mapping };
    for (const [item, other] of tried) this.tried.set(item, Promise.resolve(other));
  }

  /** The functions that pass every case which calls them last. */
  async rightFunctions(): Promise<string[]> {
    const byFunction = groupBy(
      this.cases.filter(({ hidden }) => !hidden),
      (item) => calleesOf(item).at(-1),
    );
    const right = [...byFunction].map(async ([name, cases]) =>
      name && (await Promise.all(cases.map((item) => this.of(item)))).every(isSound) ? [name.replace(/.*\./, '')] : [],
    );
    return (await Promise.all(right)).flat();
  }

  /** Whether any case meets the test. They are tried one at a time, so the first that does is the last that is run. */
  async some(test: (tried: TriedCase, item: RunCase) => boolean | Promise<boolean>): Promise<boolean> {
    for (const item of this.cases) if (await test(await this.of(item), item)) return true;
    return false;
  }
}
