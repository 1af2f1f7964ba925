import { randomInt } from 'node:crypto';
import { relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createPatch } from 'diff';
import { addCase, type Played } from '../../author/record/add-case.js';
import type { Manner } from '../../author/record/keys.js';
import type { OpenSolution } from '../../author/record/observe.js';
import { itemsOf } from '../../author/record/pools.js';
import { labelOf, refresh } from '../../author/record/refresh.js';
import { whyNothingIsChecked } from '../../author/verify/weak-cases.js';
import { type Assignment, runCases } from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import type { Runner } from '../../core/model/recording.js';
import { UsageError } from '../../core/support/errors.js';
import { inert, plural } from '../../core/support/text.js';
import { writeAtomically } from '../../host/files/disk.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { openReference } from '../../host/grading/open-reference.js';
import { runOptions } from '../../host/grading/options.js';
import { packageFile } from '../../host/system/package.js';
import { typedPath } from '../../host/system/typed-path.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { say } from '../progress.js';
import { playInTerminal } from '../terminal.js';

interface Flags extends RunFlags {
  name?: string;
  step?: string;
  program?: string;
  call?: string[];
  now?: string;
  free?: boolean;
  stdin?: boolean;
  hidden?: boolean;
  draws?: string;
  update?: boolean;
}

const warn = (warning: string): void => say(`Warning: ${warning}`);

export async function runRecord(folder: string, args: string[], flags: Flags): Promise<void> {
  const assignment = await loadDraft(folder);
  if (assignment.folder.startsWith(packageFile('specs')))
    throw new UsageError(
      `${assignment.name} is bundled. Record in a copy of it: stepgrade init DIR --from ${assignment.name}`,
    );
  if (
    !flags.name &&
    (args.length > 0 || flags.step || flags.call || flags.hidden || flags.program || flags.now || flags.stdin)
  ) {
    throw new UsageError(
      "To play a new case, give it a --name. What is recorded always comes from the assignment's own reference.",
    );
  }
  const manner = {
    items: flags.draws === undefined ? undefined : itemsOf(flags.draws),
    free: flags.free,
    stdin: flags.stdin,
  };
  const options = await runOptions(gradeOptions(flags, 'auto'), []);
  const open: OpenSolution = (program, jobs) => openReference(assignment, options, program, jobs);
  if (!flags.name) return updateWritten(folder, assignment, open, manner, flags.update === true);
  const { name, step, program, hidden, now, call: calls = [] } = flags;
  const wanted = { ...manner, name, step, program, hidden, now, calls, args, random: randomInt };
  const { file, warnings } = await addCase(assignment, open, wanted, (runner, job) => play(runner, job, manner));
  say(`Saved "${name}" in ${relative('.', file)}.`);
  if (flags.free)
    say('It checks values and not words. Add to "shows" any word that is itself the answer, such as "even".');
  warnings.forEach(warn);
}

async function play(runner: Runner, job: Job, { stdin }: Manner): Promise<Played> {
  const { isTTY } = process.stdin;
  if (stdin && !isTTY) return { piped: await buffer(process.stdin) };
  say('Recording. Play to the end, or type {stop} to stop at a prompt. Ctrl-D and Ctrl-C go to the program.');
  const heard: Buffer[] = [];
  if (!isTTY) process.stdin.on('data', (chunk: Buffer) => heard.push(chunk));
  const dialogue = await playInTerminal(runner, job, true);
  return { dialogue, ...(process.stdin.readableEnded && { piped: Buffer.concat(heard) }) };
}

async function updateWritten(
  folder: string,
  assignment: Assignment,
  open: OpenSolution,
  manner: Manner,
  update: boolean,
): Promise<void> {
  const { editors, transcripts, filled, outdated, manual, warnings } = await refresh(assignment, open, manner);
  for (const { file, original, text } of [...editors.map(({ updated }) => updated), ...transcripts]) {
    if (text !== original)
      process.stdout.write(inert(createPatch(relative('.', file), original, text).replace(/^Index.*\n=+\n/, '')));
  }
  for (const editor of editors) (update ? editor.updated : editor.filled).save();
  if (update) for (const { file, text } of transcripts) writeAtomically(file, text);
  warnings.forEach(warn);
  for (const step of (await loadDraft(assignment.folder)).steps)
    for (const item of runCases(step).filter((other) => [...filled, ...outdated].includes(labelOf(step, other)))) {
      const why = whyNothingIsChecked(item.scripts);
      if (why) warn(`${labelOf(step, item)}: The case checks nothing: ${why}`);
    }
  const lines = [
    ...(filled.length > 0 ? [`Filled in ${plural(filled.length, 'case')}.`] : []),
    ...(outdated.length > 0
      ? [
          update
            ? `Updated ${plural(outdated.length, 'case')}.`
            : `The reference no longer passes ${plural(outdated.length, 'case')}. To take its new behaviour: stepgrade record ${typedPath(folder)} --update`,
        ]
      : []),
    ...manual.map((name) => `Edit by hand, as it has wildcards, tolerances or free turns: ${name}`),
  ];
  process.stdout.write(`${inert(lines.join('\n')) || 'Every case is up to date. To play a new one, add --name.'}\n`);
  process.exitCode = Number(manual.length > 0 || (outdated.length > 0 && !update));
}
