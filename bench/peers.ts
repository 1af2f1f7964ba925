import { writeFileSync } from 'node:fs';
import { patternSource } from '../harness/core/compare/text.js';
import { showStatement } from '../harness/core/feedback/wording.js';
import { runCases, type Script } from '../harness/core/model/assignment.js';
import { jobFor } from '../harness/core/play/play.js';
import { loadAssignment } from '../harness/host/files/load-assignment.js';
import { withGrader } from '../harness/host/grading/check.js';
import { packageFile } from '../harness/host/system/package.js';
import { python } from '../harness/languages/python/facts.js';
import { type Sample, timed } from './measure.js';

export type Peer = 'cold' | 'pexpect' | 'pexpect-fast';

/** Writes every run of the Guessing Game, generated ones too, in a form that peer.py can play. Gives their number. */
export async function writeCases(file: string): Promise<number> {
  const assignment = await loadAssignment('guessing-game');
  const cases = assignment.steps.flatMap(runCases);
  const runs = await withGrader(assignment, {}, async (grader) => {
    const all: Script[] = [];
    for (const item of cases)
      all.push(
        ...(item.generate
          ? (await grader.referenceOf().examplesOf(item, item.generate)).examples.map(({ script }) => script)
          : item.scripts),
      );
    return all;
  });
  const plain = runs.map((run) => ({
    job: {
      call: run.call?.map((statement) => showStatement(statement, python.words)).join('\n'),
      variables: run.variables,
      draws: jobFor(run).draws,
    },
    args: run.args,
    files: run.files,
    lines: run.turns.flatMap(({ type }) => type ?? []),
    expected: run.turns.map(({ prints = [] }) => patternSource(prints)).join(''),
  }));
  writeFileSync(file, JSON.stringify(plain));
  return runs.length;
}

/** `ms` is the peer's own measure, which leaves out the start of its driver. */
export async function runPeer(
  interpreter: string,
  peer: Peer,
  cases: string,
  programs: string[],
  lookMs?: number,
): Promise<Sample & { wrong: number }> {
  const sample = await timed([interpreter, packageFile('bench', 'peer.py'), peer, cases, ...programs], { lookMs });
  return { ...sample, ...JSON.parse(sample.stdout) };
}
