/** Grades a language's probe on the cases of fixtures/conformance/cases.yaml, which says how they are written. */
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import type { Ability } from '../core/model/language.js';
import type { TraceView } from '../core/model/result.js';
import { traceData } from '../core/report/trace-text.js';
import type { GradeOptions } from '../host/grading/options.js';
import { packageFile } from '../host/system/package.js';
import { languageOf } from '../languages/index.js';
import { casesOf, gradeFiles, verdictOf } from './programs.js';
import { scratch } from './scratch.js';

interface Item {
  name: string;
  needs?: Ability[];
  except?: string[];
  status?: string;
  says?: string;
  at?: string;
  evidence?: object;
  trace?: { at?: string }[];
}

const read = (name: string): string => readFileSync(packageFile('fixtures', 'conformance', name), 'utf8');

export const topics: Record<string, { needs?: Ability[]; cases: Item[] }> = parse(read('cases.yaml'), {
  intAsBigInt: true,
});

export const probes: Record<string, { main: string; run?: string; tools: string[] }> = {
  python: { main: 'probe.py', tools: ['python3'] },
  javascript: { main: 'probe.js', tools: [] },
  typescript: { main: 'probe.mts', tools: [] },
  c: { main: 'probe.c', tools: ['cc'] },
  cpp: { main: 'probe.cpp', tools: ['cc', 'c++'] },
  java: { main: 'Probe.java', tools: ['javac'] },
  command: { main: 'probe.sh', run: 'sh probe.sh', tools: ['sh'] },
};

/** One build serves all the topics. */
export async function expectConformance(
  language: string,
  options: GradeOptions = {},
  titles = Object.keys(topics),
): Promise<void> {
  const probe = probes[language];
  if (!probe) throw new Error(`fixtures/conformance has no probe for ${language}.`);
  const { main, run } = probe;
  const source = read(main);
  const { abilities } = languageOf(language);
  const fits = ({ needs = [], except = [] }: Partial<Item>): boolean =>
    needs.every((need) => abilities.includes(need)) && !except.includes(language);
  const steps = Object.entries(topics)
    .filter(([title, topic]) => titles.includes(title) && fits(topic))
    .map(([title, { cases }]) => ({ title, cases: cases.filter(fits) }));

  const specs = steps.map(({ title, cases }, index) => {
    const plain = cases.map(({ needs, except, status, says, at, evidence, trace, ...item }) => item);
    return [`${index}.yaml`, stringify({ format: 1, step: `S${index}`, title, points: cases.length, cases: plain })];
  });
  const assignment = scratch({
    ...Object.fromEntries(specs),
    'assignment.yaml': stringify({
      format: 1,
      title: 'Conformance',
      programs: [{ language, main, run }],
      limits: { cpuSeconds: 0.5, outputKiB: 16 },
      reference: { solution: 'solution' },
      followThrough: true,
    }),
    [`solution/${main}`]: source.replace(/.* not in the solution\n/g, ''),
  });
  const traceSteps = steps.flatMap(({ cases }, index) => (cases.some(({ trace }) => trace) ? `S${index}` : []));
  const results = casesOf(await gradeFiles(assignment, { [main]: source }, { ...options, traceSteps }));

  // With no hook, nothing has a line.
  const isHooked = abilities.length > 0;
  const items = steps.flatMap(({ title, cases }) => cases.map((item) => ({ ...item, name: `${title}: ${item.name}` })));
  expect(results).toHaveLength(items.length);
  for (const [index, result] of results.entries()) {
    const { name, says = '', status = says ? 'failed' : 'passed', at, evidence, trace } = items[index] as Item;
    expect.soft(verdictOf(result), name).toMatch(new RegExp(`^${status}.*${says}`, 's'));
    if (at && isHooked) expect.soft(result.location?.source ?? '', name).toMatch(new RegExp(` ${at}$`));
    if (evidence) expect.soft(result.evidence, name).toMatchObject(evidence);
    if (trace) expect.soft(missingSteps(trace, result.trace, source), name).toEqual([]);
  }
}

/** Those of the wanted steps from the first that the trace does not have in its place. */
function missingSteps(wanted: { at?: string }[], trace: TraceView | undefined, source: string): object[] {
  const left = [...wanted];
  const lines = source.split('\n');
  for (const step of trace ? traceData(trace).steps : []) {
    const { at = '', ...fields } = left[0] ?? {};
    if (lines[step.line - 1]?.endsWith(at) && holds(step, fields)) left.shift();
  }
  return left;
}

const holds = (whole: unknown, part: unknown): boolean =>
  typeof part === 'object' && part !== null
    ? Object.entries(part).every(([key, value]) => holds((whole as Record<string, unknown> | undefined)?.[key], value))
    : whole === part;
