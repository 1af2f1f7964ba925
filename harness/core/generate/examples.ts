import type { Generate, RunCase, Script } from '../model/assignment.js';
import type { OpenReference } from '../model/platform.js';
import { type Example, ExampleMaker } from './generate.js';
export const defaultSeed = 1;

export interface Examples {
  maker: ExampleMaker;
  examples: Example[];
}

/** The reference of one program, opened when first needed, and the examples made from it. A whole class shares one. */
export class SharedReference {
  private opened: Promise<OpenReference> | undefined;
  private readonly made = new Map<RunCase, Promise<Examples>>();

  constructor(
    private readonly opener: () => Promise<OpenReference>,
    private readonly seed: number,
  ) {}

  open(): Promise<OpenReference> {
    this.opened ??= this.opener();
    return this.opened;
  }

  examplesOf(item: RunCase, settings: Generate): Promise<Examples> {
    const made =
      this.made.get(item) ??
      this.open().then(async ({ runner }) => {
        const maker = new ExampleMaker(item.name, item.scripts[0] as Script, settings, runner);
        return { maker, examples: await maker.generate(this.seed) };
      });
    this.made.set(item, made);
    return made;
  }

  async close(): Promise<void> {
    await (await this.opened?.catch(() => undefined))?.runner.close();
  }
}
