/** Turns a case as it is written into one that is ready to run. */

import type { Case, Generate, Matcher, Pool, Script, Source, Turn } from '../model/assignment.js';
import { textOf } from '../model/file.js';
import { didYouMean } from '../support/suggest.js';
import { type RawCase, type RawDefaults, type RawRun, type RawSource, runSchema } from './schema.js';
import { parseCall } from './statements.js';
import { checkLine, checkPattern, NotationError, parseTemplate, parseTranscript } from './template.js';
import type { Path, YamlFile } from './yaml-file.js';

const largestRange = 1_000_000;

/** A place in a file, to blame for mistakes. */
class Place {
  constructor(
    private readonly file: YamlFile,
    private readonly path: Path,
  ) {}

  at(...keys: Path): Place {
    return new Place(this.file, [...this.path, ...keys]);
  }

  describe(message: string): string {
    return this.file.mistake(this.path, message).message;
  }

  fail(message: string): never {
    throw this.file.mistake(this.path, message);
  }

  parse<T>(parser: (text: string) => T, text: string): T {
    try {
      return parser(text);
    } catch (error) {
      throw error instanceof NotationError ? this.file.mistake(this.path, error.message, error.line) : error;
    }
  }
}

export function mergeDefaults(outer: RawDefaults = {}, inner: RawDefaults = {}): RawDefaults {
  return {
    args: inner.args ?? outer.args,
    ignore: inner.ignore ?? outer.ignore,
    files: { ...outer.files, ...inner.files },
    variables: { ...outer.variables, ...inner.variables },
  };
}

export function buildCase(raw: RawCase, defaults: RawDefaults, file: YamlFile, path: Path): Case {
  const place = new Place(file, path);
  const base = { name: raw.name, hint: raw.hint?.trim(), hidden: raw.hidden ?? false, weight: 1 };
  const runKeys = Object.keys(runSchema.shape);
  if (raw.rule) {
    refuse(raw, [...runKeys, 'runs', 'generate'], 'It cannot stand beside "rule".', place);
    return { ...base, rule: raw.rule };
  }
  if (raw.runs) {
    const own = runKeys.filter((key) => !['args', 'ignore', 'files', 'variables'].includes(key));
    refuse(raw, [...own, 'generate'], 'It cannot stand beside "runs". Put it in one of them.', place);
    const shared = mergeDefaults(defaults, raw);
    // A later run finds the files as the one before left them.
    const runs = raw.runs.map((run, index) =>
      buildRun(run, index ? { ...shared, files: {} } : shared, place.at('runs', index), false),
    );
    return { ...base, scripts: runs };
  }
  if (!raw.generate) return { ...base, scripts: [buildRun(raw, defaults, place, false)] };
  refuse(
    raw,
    ['transcript', 'returns', 'outcomes', 'after', 'ending', 'exit', 'filesAfter'],
    'With "generate", the reference decides this.',
    place,
  );
  if (raw.generate.values && !raw.call) place.at('generate', 'values').fail('It needs "call".');
  return {
    ...base,
    scripts: [buildRun(raw, defaults, place, true)],
    generate: buildGenerate(raw.generate, place.at('generate')),
  };
}

function refuse(raw: object, keys: string[], message: string, place: Place): void {
  const key = keys.find((name) => name in raw);
  if (key) place.at(key).fail(message);
}

function buildRun(raw: RawRun, defaults: RawDefaults, place: Place, generated: boolean): Script {
  const { args = [], ignore = [], files = {}, variables = {} } = mergeDefaults(defaults, raw);
  if (!raw.call) refuse(raw, ['returns', 'outcomes', 'after', 'closesFiles'], 'It needs "call".', place);
  if (!raw.call && raw.ending === 'returns') place.at('ending').fail('"returns" needs "call".');
  if (raw.inputs)
    refuse(raw, ['transcript', 'turns', 'generate', 'outcomes'], 'It cannot stand beside "inputs".', place);
  const turns = raw.turns ?? raw.inputs?.map((type) => ({ type }));
  if (raw.turns) refuse(raw, ['transcript'], 'Give "transcript" or "turns", not both.', place);
  if (raw.outcomes)
    refuse(
      raw,
      ['returns', 'draws', 'transcript', ...(raw.turns?.some((turn) => Object.keys(turn).length) ? ['turns'] : [])],
      'It cannot stand beside "outcomes".',
      place,
    );
  const mustReturn = raw.returns !== undefined || raw.after || raw.outcomes || raw.closesFiles;
  if (mustReturn && raw.ending && raw.ending !== 'returns')
    place.at('ending').fail('A call whose values are judged must return.');
  const ending = raw.ending ?? (mustReturn ? 'returns' : 'ends');
  if (ending !== 'ends') refuse(raw, ['exit'], 'It needs a program that ends.', place);
  const after = Object.entries(raw.filesAfter ?? {});
  return {
    call: raw.call === undefined ? undefined : place.at('call').parse(parseCall, raw.call),
    ...{ args, variables, files, ignore, ending },
    draws: (raw.draws ?? []).map((pool, index) => buildPool(pool, files, place.at('draws', index), generated)),
    stages: [],
    unrecorded:
      raw.inputs &&
      place.at('inputs').describe('Nothing is expected of this case yet. Fill it in with "stepgrade record".'),
    turns: turns
      ? buildTurns(turns, place.at('turns'))
      : place.at('transcript').parse(parseTranscript, raw.transcript ?? ''),
    exit: raw.exit,
    returns: raw.returns,
    outcomes: raw.outcomes,
    after: raw.after ?? {},
    calls: raw.calls ?? {},
    closesFiles: raw.closesFiles ?? false,
    filesAfter: Object.fromEntries(
      after.map(([name, text]) => [
        name,
        { text: place.at('filesAfter', name).parse(parseTemplate, text.replace(/\n$/, '')) },
      ]),
    ),
  };
}

function buildTurns(raw: NonNullable<RawRun['turns']>, place: Place): Turn[] {
  const turns = raw.map(({ shows = [], never = [], message, type, optional }, index): Turn => {
    const here = place.at(index);
    const check = (key: string, matchers: Matcher[]): void => {
      for (const [at, item] of matchers.entries())
        if (typeof item !== 'string' && 'pattern' in item) here.at(key, at).parse(checkPattern, item.pattern);
    };
    check('shows', shows);
    check('never', never);
    if (type === undefined && (optional || index < raw.length - 1))
      here.fail('This turn needs "type". Only the last can go without.');
    if (typeof type === 'string') here.at('type').parse(checkLine, type);
    else if (type) {
      here.at('type', 'from').parse(checkPattern, type.from);
      here.at('type', 'answer').parse(checkExpression, type.answer ?? '0');
    }
    return { shows, never, message, type, optional };
  });
  return turns.length > 0 && turns.at(-1)?.type === undefined ? turns : [...turns, { shows: [], never: [] }];
}

function checkExpression(expression: string): void {
  try {
    new Function('match', `return (${expression})`);
  } catch (error) {
    throw new NotationError(`This is not a JavaScript expression: ${(error as Error).message}.`);
  }
}

function numbersIn(range: string, place: Place): number[] {
  const [least = 0, greatest = 0] = range.split('..').map(Number);
  if (greatest < least || greatest - least >= largestRange)
    place.fail('A range goes upwards, over at most a million numbers.');
  return Array.from({ length: greatest - least + 1 }, (_, index) => least + index);
}

function buildPool(
  { from, pick }: NonNullable<RawRun['draws']>[number],
  files: Script['files'],
  place: Place,
  generated: boolean,
): Pool {
  const linesOf = ({ file, skip }: { file: string; skip?: number }): string[] => {
    const text =
      files[file] ??
      place.at('from').fail(`${file} is not among this case's "files".${didYouMean(file, Object.keys(files))}`);
    return (typeof text === 'string' ? text : textOf(text))
      .split('\n')
      .filter(Boolean)
      .slice(skip ?? 0);
  };
  const items =
    typeof from === 'string'
      ? numbersIn(from, place.at('from')).map(String)
      : Array.isArray(from)
        ? from
        : linesOf(from);
  if (!pick && !generated) place.fail('Say with "pick" which items are drawn.');
  const picks = (pick ?? []).map((item, index) =>
    items.includes(item)
      ? items.indexOf(item)
      : place.at('pick', index).fail(`"${item}" is not in "from".${didYouMean(item, items.slice(0, 1000))}`),
  );
  return { items, picks };
}

function buildSource(raw: RawSource, place: Place): Source {
  if (typeof raw === 'string') return { oneOf: numbersIn(raw, place) };
  if (Array.isArray(raw)) return { oneOf: raw };
  const lengths = numbersIn(raw.length, place.at('length'));
  const [min = 0, max = 0] = [lengths[0], lengths.at(-1)];
  return min >= 0 && max <= 1000
    ? { letters: raw.letters, min, max }
    : place.at('length').fail('A length lies from 0 to 1000.');
}

function buildGenerate(raw: NonNullable<RawCase['generate']>, place: Place): Generate {
  const values = Object.entries(raw.values ?? {}).map(([name, source]) => [
    name,
    buildSource(source, place.at('values', name)),
  ]);
  return {
    count: raw.count,
    values: Object.fromEntries(values),
    inputs: (raw.inputs ?? []).map(({ when, from, once = false }, index) => ({
      when: when && place.at('inputs', index, 'when').parse(checkPattern, when),
      from: buildSource(from, place.at('inputs', index, 'from')),
      once,
    })),
    maxInputs: raw.maxInputs ?? 40,
    facts: (raw.facts ?? []).map((fact, index) => place.at('facts', index).parse(checkPattern, fact)),
    accept: (raw.accept ?? []).map((text, index) => place.at('accept', index).parse(parseTemplate, text)),
  };
}
