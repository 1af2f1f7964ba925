/** Turns a case as it is written into one that is ready to run. */

import { compileProperty } from '../judge/holds.js';
import type { Case, ExpectedFile, Property, Script, Stage, Template } from '../model/assignment.js';
import { bytesOf } from '../model/file.js';
import type { Statement } from '../model/job.js';
import { messageOf } from '../support/errors.js';
import { clip } from '../support/text.js';
import { buildPool } from './chance.js';
import { buildGenerate } from './generate.js';
import type { Place } from './place.js';
import { mapValues } from './records.js';
import { type RawCase, type RawDefaults, type RawRun, runSchema } from './schema.js';
import { parseCall } from './statements.js';
import { parseTemplate } from './template.js';
import { buildDialogue } from './turns.js';

/** What an assignment, a step or a case can say for all the runs within it. */
export type Defaults = Pick<Script, 'args' | 'ignore' | 'tokens' | 'files' | 'variables' | 'now'>;
export const noDefaults: Defaults = { args: [], ignore: [], files: {}, variables: {} };

export function withDefaults(outer: Defaults, inner: RawDefaults, place: Place): Defaults {
  const files = mapValues(inner.files ?? {}, (file, name) =>
    typeof file === 'object' && file ? place.at('files', name).readFile(file.path) : file,
  );
  return {
    args: inner.args ?? outer.args,
    ignore: inner.ignore ?? outer.ignore,
    tokens: inner.tokens === true ? {} : (inner.tokens ?? outer.tokens) || undefined,
    now: inner.now === undefined ? outer.now : timeOf(inner.now, place.at('now')),
    files: { ...outer.files, ...files },
    variables: { ...outer.variables, ...inner.variables },
  };
}

function timeOf(text: string, place: Place): number {
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const time = day ? Date.parse(`${day}T${clock}${zone}`) : Number.NaN;
  // Date.parse takes 30 February for a day in March.
  const isReal = !Number.isNaN(time) && new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`);
  return isReal ? time : place.fail('Give a date and a time, such as 2031-03-04T12:00:00.');
}

export function buildCase(raw: RawCase, defaults: Defaults, place: Place): Case {
  const base = { name: raw.name, hint: raw.hint?.trim(), hidden: raw.hidden ?? false, weight: raw.weight ?? 1 };
  const runKeys = Object.keys(runSchema.shape);
  if (raw.rule) {
    place.refuse(raw, [...runKeys, 'runs', 'generate', 'tests'], 'It cannot stand beside "rule".');
    return { ...base, rule: raw.rule };
  }
  if (raw.tests) {
    place.refuse(raw, [...runKeys, 'runs', 'generate'], 'It cannot stand beside "tests".');
    const correct = raw.tests.correct === undefined ? [] : place.at('tests', 'correct').readFolder(raw.tests.correct);
    const faulty = (raw.tests.faulty ?? []).map((folder, index) =>
      place.at('tests', 'faulty', index).readFolder(folder),
    );
    return { ...base, tests: { correct, faulty } };
  }
  if (raw.runs) {
    const own = runKeys.filter((key) => !['args', 'ignore', 'tokens', 'files', 'variables', 'now'].includes(key));
    place.refuse(raw, [...own, 'generate'], 'It cannot stand beside "runs". Put it in one of them.');
    const shared = withDefaults(defaults, raw, place);
    // A later run finds the files as the one before left them.
    const runs = raw.runs.map((run, index) =>
      buildRun(run, index ? { ...shared, files: {} } : shared, place.at('runs', index), false),
    );
    return { ...base, scripts: runs };
  }
  if (!raw.generate)
    return { ...base, scripts: [buildRun(raw, defaults, place, false)], ...(raw.suggested && { suggested: true }) };
  place.refuse(
    raw,
    ['transcript', 'returns', 'raises', 'outcomes', 'after', 'ending', 'exit', 'stderr', 'filesAfter'],
    'With "generate", the reference decides this.',
  );
  place.refuse(raw, ['stages', 'stdin', 'code', 'holds'], 'It cannot stand beside "generate".');
  if (raw.generate.values && !raw.call) place.at('generate', 'values').fail('It needs "call".');
  return {
    ...base,
    scripts: [buildRun(raw, defaults, place, true)],
    generate: buildGenerate(raw.generate, place.at('generate')),
  };
}

function endingOf(raw: RawRun, place: Place): Script['ending'] {
  if (!raw.call && !raw.code && !raw.stages) {
    place.refuse(raw, ['returns', 'raises', 'outcomes', 'after', 'closesFiles'], 'It needs "call".');
    if (raw.ending === 'returns') place.at('ending').fail('"returns" needs "call".');
  }
  const mustReturn =
    raw.returns !== undefined ||
    raw.raises ||
    raw.stages ||
    raw.after ||
    raw.outcomes ||
    raw.closesFiles ||
    isAboutValue(raw);
  if (mustReturn && raw.ending && raw.ending !== 'returns')
    place.at('ending').fail('A call whose values are judged must return.');
  const ending = raw.ending ?? (mustReturn ? 'returns' : 'ends');
  if (ending !== 'ends') place.refuse(raw, ['exit'], 'It needs a program that ends.');
  return ending;
}

function buildRun(raw: RawRun, defaults: Defaults, place: Place, generated: boolean): Script {
  const given = withDefaults(defaults, raw, place);
  const ending = endingOf(raw, place);
  const paths = { stdin: pathIn(raw.stdin), transcript: pathIn(raw.transcript) };
  if (raw.outcomes) {
    const turns = raw.turns?.some((turn) => Object.keys(turn).length) ? ['turns'] : [];
    const rivals = ['returns', 'raises', 'stages', 'draws', 'transcript', 'stdin', 'holds', ...turns];
    place.refuse(raw, rivals, 'It cannot stand beside "outcomes".');
  }
  const isFree =
    !raw.inputs && raw.transcript === undefined && propertiesIn(raw).some(({ test }) => /\boutput\b/.test(test));
  const turns = buildDialogue(isFree ? { turns: [], ...raw } : raw, place);
  if (given.tokens && turns.some(({ prints }) => prints?.some((part) => typeof part !== 'string')))
    place.at('transcript').fail('With "tokens", it can have no wildcard. Give this case "tokens: false".');
  return {
    ...given,
    ...buildCall(raw, place),
    ending,
    draws: (raw.draws ?? []).map((pool, index) => buildPool(pool, given.files, place.at('draws', index), generated)),
    unrecorded:
      raw.inputs &&
      place.at('inputs').describe('Nothing is expected of this case yet. Fill it in with "stepgrade record".'),
    stdin: raw.stdin === undefined ? undefined : buildStdin(raw.stdin, place.at('stdin')),
    ...(Object.values(paths).some(Boolean) && { paths }),
    turns,
    exit: raw.exit,
    stderr: raw.stderr === undefined ? undefined : wholeText(raw.stderr, place.at('stderr')),
    returns: raw.returns,
    outcomes: raw.outcomes,
    ...(raw.holds && { holds: buildProperties(raw, place.at('holds')) }),
    calls: raw.calls ?? {},
    closesFiles: raw.closesFiles ?? false,
    filesAfter: mapValues(raw.filesAfter ?? {}, (file, name): ExpectedFile => {
      const here = place.at('filesAfter', name);
      if (typeof file === 'string') return { text: wholeText(file, here) };
      return 'equals' in file ? { bytes: here.readFile(file.equals) } : file;
    }),
  };
}

const propertiesIn = ({ holds = [] }: RawRun): Property[] => [holds].flat();
const isAboutValue = (raw: RawRun): boolean =>
  Boolean(raw.call ?? raw.code ?? raw.stages) && propertiesIn(raw).some(({ test }) => /\bvalue\b/.test(test));

function buildProperties(raw: RawRun, place: Place): Property[] {
  if (raw.raises) place.fail('It cannot stand beside "raises".');
  for (const { test } of propertiesIn(raw)) {
    try {
      compileProperty(test);
    } catch (error) {
      place.fail(`Its "test" is not a JavaScript expression: ${messageOf(error)}.`);
    }
  }
  return propertiesIn(raw);
}

const pathIn = (raw: RawRun['stdin']): string | undefined =>
  typeof raw === 'object' && 'path' in raw ? raw.path : undefined;

function buildStdin(raw: NonNullable<RawRun['stdin']>, place: Place): Script['stdin'] {
  if (typeof raw === 'string') return raw ? raw.replace(/\n$/, '').split('\n') : [];
  return 'path' in raw ? place.readStream(raw.path) : bytesOf(raw.exactly);
}

/** Text with marks, of which the last newline does not count. */
const wholeText = (text: string, place: Place): Template => place.parse(parseTemplate, text.replace(/\n$/, ''));

function buildCall(raw: RawRun, place: Place): Pick<Script, 'call' | 'stages' | 'after'> {
  const { call = raw.code, after = {} } = raw;
  if (raw.code) place.refuse(raw, ['call', 'stages'], 'It cannot stand beside "code".');
  if (raw.stages) {
    place.refuse(raw, ['call', 'returns', 'raises'], 'It cannot stand beside "stages". Put it in one of them.');
    const built = raw.stages.map((stage, index) => buildStage(stage, place.at('stages', index)));
    return { call: built.flatMap(({ statements }) => statements), stages: built.map(({ stage }) => stage), after };
  }
  if (call === undefined) return { stages: [], after };
  if (!raw.raises) return { call: statementsOf({ ...raw, call }, place), stages: [], after };
  const { statements, stage } = buildStage({ ...raw, call }, place);
  return { call: statements, stages: [stage], after: {} };
}

function statementsOf({ call, code }: { call: string; code?: string | undefined }, place: Place): Statement[] {
  if (code === undefined) return place.at('call').parse(parseCall, call);
  // It is named by its last line, or by the start of a last statement that has several.
  const last =
    code.split('\n').findLast((line) => /^[^\s)\]}#/]/.test(line)) ?? place.at('code').fail('Give a statement.');
  return [{ callee: clip(last.trim().replace(/;$/, ''), 60), args: [], code: code.trimEnd() }];
}

function buildStage(
  raw: NonNullable<RawRun['stages']>[number],
  place: Place,
): { statements: Statement[]; stage: Stage } {
  const { returns, after = {} } = raw;
  const raises = typeof raw.raises === 'string' ? { error: raw.raises } : raw.raises;
  if (raises) place.refuse(raw, ['returns'], 'Give "returns" or "raises", not both.');
  const message = raises?.message === undefined ? undefined : wholeText(raises.message, place.at('raises', 'message'));
  const statements = statementsOf(raw, place).map((statement, index, all) =>
    index < all.length - 1 ? statement : { ...statement, check: { inspect: Object.keys(after) } },
  );
  return { statements, stage: { returns, raises: raises && { error: raises.error, message }, after } };
}
