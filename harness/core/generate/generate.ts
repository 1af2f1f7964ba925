import { limited } from '../compare/pattern-limit.js';
import { normalise, patternSource } from '../compare/text.js';
import type { Generate, Pool, Script, Template, Turn } from '../model/assignment.js';
import { inputText, isFault, type Runner } from '../model/recording.js';
import { incomparable, type Value } from '../model/value.js';
import { wayOfDealing } from '../play/dealt.js';
import { type DrawMapping, jobFor } from '../play/play.js';
import { TurnWalk } from '../play/turn-walk.js';
import { UsageError } from '../support/errors.js';
import { seeded, shuffled } from '../support/random.js';
import { noiseRemover } from './noise.js';
import { admitsLine, sampleLine, sampleValues } from './sources.js';

/** The choices that make one generated case. */
export interface Choices {
  values: Record<string, Value>;
  draws: Pool[];
  lines: string[];
}

/** Choices, with the script that the reference's answers make of them. */
export interface Example extends Choices {
  script: Script;
}

type Rule = Generate['inputs'][number];
type Choose = (rule: Rule, isNew: (line: string) => boolean) => string | undefined;
const triesForNewLine = 50;
const mostPicks = 50;

/** Makes a generated case's runs by playing the reference. */
export class ExampleMaker {
  private withoutNoise = noiseRemover([]);

  constructor(
    private readonly name: string,
    private readonly base: Script,
    readonly settings: Generate,
    private readonly reference: Runner,
  ) {}

  async generate(seed: number): Promise<Example[]> {
    const one = (_: unknown, index: number): Promise<Example> => {
      const random = seeded(`${seed} ${this.name} ${index}`);
      const values = this.sampled(() => sampleValues(this.settings, random));
      const anyOrder = (count: number): number[] =>
        count > 1000
          ? Array.from({ length: mostPicks }, () => random(count))
          : shuffled([...Array(count).keys()], random).slice(0, mostPicks);
      const draws = this.base.draws.map(({ items, picks }) => ({
        items,
        picks: picks.length > 0 ? picks : anyOrder(items.length),
      }));
      return this.play(values, draws, (rule, isNew) =>
        this.sampled(() =>
          Array.from({ length: rule.once ? triesForNewLine : 1 }, () => sampleLine(rule.from, random)).find(isNew),
        ),
      );
    };
    const examples = await Promise.all(Array.from({ length: this.settings.count }, one));
    this.withoutNoise = noiseRemover(examples.map(({ script }) => script));
    return examples.map((example) => ({ ...example, script: this.withoutNoise(example.script) }));
  }

  /** Lines that the rules would not give where they now stand are left out, so the result is always a fair case. */
  replay({ values, draws, lines }: Choices): Promise<Example> {
    return this.play(values, draws, choosingFrom(lines));
  }

  private sampled<T>(sample: () => T): T {
    try {
      return sample();
    } catch (error) {
      throw error instanceof UsageError
        ? new UsageError(`"${this.name}" cannot be generated. ${error.message}`)
        : error;
    }
  }

  private async play(
    values: Choices['values'],
    draws: Pool[],
    choose: Choose,
    mapping?: DrawMapping,
  ): Promise<Example> {
    const { base, settings } = this;
    const call = base.call && [...Object.entries(values).map(([target, value]) => ({ target, value })), ...base.call];
    const start: Script = { ...base, call, draws };
    const walk = new TurnWalk(start);
    const lines: string[] = [];
    const job = { ...jobFor(start), inspect: (call ?? []).flatMap(({ target }) => target ?? []) };
    const recording = await this.reference.run(mapping?.(job) ?? job, (printed) => {
      if (!walk.isSpent) {
        const { input } = walk.atRead(printed);
        if (input) return input;
        throw new UsageError(
          `The reference fails the written turns of "${this.name}". Run "stepgrade verify" on a copy without "generate".`,
        );
      }
      const rule = settings.inputs.find(
        ({ when }) => !when || limited([when], printed, () => new RegExp(when, 'm').test(printed)),
      );
      const isNew = (line: string): boolean =>
        !rule?.once || !lines.some((old) => old.toLowerCase() === line.toLowerCase());
      const line = rule && lines.length < settings.maxInputs ? choose(rule, isNew) : undefined;
      if (line === undefined) return undefined;
      lines.push(line);
      return { line };
    });
    const { ending, returned, inspected } = recording;
    if (isFault(ending)) {
      throw new UsageError(
        `The reference fails on a generated case of "${this.name}" (${JSON.stringify({ ...values, lines })}): ${JSON.stringify(ending)}`,
      );
    }
    const odd = [...returned, ...Object.values(inspected)].map(incomparable).find(Boolean);
    if (odd)
      throw new UsageError(
        `In a generated case of "${this.name}", the reference gives a value of type ${odd}, which stepgrade cannot compare. Add a statement that turns it into plain data.`,
      );
    const exact = settings.facts.length === 0;
    const own = recording.turns.slice(-lines.length - 1).map(({ printed, input }, index): Turn => {
      const written = index === 0 ? (base.turns.at(-1) as Turn) : undefined;
      const judged = exact ? { prints: loosened(printed, settings.accept), shows: [], never: [] } : this.facts(printed);
      return {
        ...(written && !exact ? { shows: written.shows, never: written.never } : judged),
        type: input && inputText(input),
      };
    });
    // Only the draws that were made are worth showing.
    let drawn = recording.draws.length;
    const used = draws.map(({ items, picks }) => {
      drawn -= picks.length;
      return { items, picks: picks.slice(0, Math.max(0, drawn + picks.length)) };
    });
    const isSpent = (name: string): boolean => returned[0] !== null && Boolean(settings.mayChange?.includes(name));
    const after = Object.fromEntries(Object.entries(inspected).filter(([name]) => !isSpent(name)));
    const script: Script = {
      ...start,
      draws: used,
      turns: [...base.turns.slice(0, -1), ...own],
      ending:
        ending.kind === 'waiting'
          ? exact
            ? 'waits'
            : 'any'
          : ending.kind === 'returned' && returned[0] !== null
            ? 'returns'
            : 'ends',
      returns: returned[0] ?? undefined,
      after: returned[0] === null && lines.length > 0 ? {} : after,
    };
    // Picks are items. A reference that draws from fewer and fewer of them has got others, which only its method gives.
    const ranges = new Set(recording.draws.map(({ range }) => range));
    if (!mapping && draws.some(({ items: { length } }) => ranges.has(length) && ranges.has(length - 1))) {
      const way = await wayOfDealing(script, { ...job, draws: jobFor(script).draws }, this.reference);
      return this.play(values, draws, choosingFrom(lines), way);
    }
    return { values, draws, lines, script: this.withoutNoise(script) };
  }

  private facts(printed: string): Pick<Turn, 'shows' | 'never'> {
    const text = normalise(printed, this.base.ignore, false);
    const flags = this.base.ignore.includes('case') ? 'gmi' : 'gm';
    const found = this.settings.facts.map((pattern) => ({
      pattern,
      matches: limited([pattern], text, () => text.match(new RegExp(pattern, flags))),
    }));
    return {
      shows: found.flatMap(({ matches }) => matches ?? []),
      never: found.flatMap(({ pattern, matches }) => (matches ? [] : [{ pattern }])),
    };
  }
}

function choosingFrom(lines: string[]): Choose {
  let next = 0;
  return (rule, isNew) => {
    while (next < lines.length) {
      const line = lines[next++] as string;
      if (admitsLine(rule.from, line) && isNew(line)) return line;
    }
    return undefined;
  };
}

function loosened(text: string, [template, ...others]: Template[]): Template {
  if (!template) return text ? [text] : [];
  const source = patternSource(template);
  const match = limited([source], text, () => new RegExp(source, 'm').exec(text));
  if (!match?.[0]) return loosened(text, others);
  const after = text.slice(match.index + match[0].length);
  return [...loosened(text.slice(0, match.index), others), ...template, ...loosened(after, [template, ...others])];
}
