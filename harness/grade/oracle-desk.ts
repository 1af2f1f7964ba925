import { Explorer, type Trial } from '../explore/generate.js';
import type { RunOptions } from '../languages/open.js';
import { type Oracle, openReference } from '../oracle/open.js';
import type { Assignment, Generate, Run, RunCase } from '../spec/assignment.js';

export const defaultSeed = 1;

/** The reference, opened when first needed, and the cases generated from it. A whole class shares one. */
export class OracleDesk {
  private oracle: Promise<Oracle> | undefined;
  private readonly generated = new Map<RunCase, Promise<{ explorer: Explorer; trials: Trial[] }>>();

  constructor(
    private readonly assignment: Assignment,
    private readonly options: RunOptions,
    readonly seed: number,
  ) {}

  open(): Promise<Oracle> {
    this.oracle ??= openReference(this.assignment, this.options);
    return this.oracle;
  }

  trials(item: RunCase, settings: Generate): Promise<{ explorer: Explorer; trials: Trial[] }> {
    const made =
      this.generated.get(item) ??
      this.open().then(async ({ runner }) => {
        const explorer = new Explorer(item.name, item.runs[0] as Run, settings, runner);
        return { explorer, trials: await explorer.generate(this.seed) };
      });
    this.generated.set(item, made);
    return made;
  }

  async close(): Promise<void> {
    await (await this.oracle?.catch(() => undefined))?.runner.close();
  }
}
