/** Finds the line and the cause of each shown case that failed. */
import { isSound, lastRun, type Verdict } from '../grade/verdict.js';
import type { RunCase } from '../model/assignment.js';
import { type Finding, gravest, type JudgedRun } from '../model/finding.js';
import type { Trace } from '../model/trace.js';
import type { Why } from '../model/why.js';
import type { Source } from '../source/source.js';
import { causes } from './causes/index.js';
import { type Code, withSource } from './locate.js';

/** A shown case that was played. */
export interface ShownCase {
  item: RunCase;
  verdict: Verdict;
  simplest?: JudgedRun | undefined;
  trace?: Trace | undefined;
}

/** One failure, with all that may be used to explain it. Nothing of a hidden case or of the reference's source is here. */
export interface Scene {
  item: RunCase;
  run: JudgedRun;
  finding: Finding;
  trace: Trace | undefined;
  source: Source;
  code: Code;
  shown: ShownCase[];
}

export async function findWhy(shown: ShownCase[], source: Source, code: Code): Promise<Map<RunCase, Why>> {
  const found = new Map<RunCase, Why>();
  for (const { item, verdict, simplest, trace } of shown.filter(({ verdict }) => !isSound(verdict))) {
    const run = simplest ?? lastRun(verdict);
    const scene = { item, run, finding: gravest(run.findings) as Finding, trace, source, code, shown };
    found.set(item, whyIn(scene));
  }
  return found;
}

function whyIn(scene: Scene): Why {
  for (const find of causes) {
    const found = find(scene);
    if (found) return { cause: found.cause, lines: { cause: withSource(found.at, scene.code.files) } };
  }
  return { lines: {} };
}
