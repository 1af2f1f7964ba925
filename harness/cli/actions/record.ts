import { randomInt } from 'node:crypto';
import { relative } from 'node:path';
import { createPatch } from 'diff';
import { addCase } from '../../author/add-case.js';
import { anyRange } from '../../author/observe.js';
import { refresh } from '../../author/refresh.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { OpenReference } from '../../core/model/platform.js';
import { UsageError } from '../../core/support/errors.js';
import { inert, plural, shellQuote } from '../../core/support/text.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { openReference } from '../../host/grading/open-reference.js';
import { runOptions } from '../../host/grading/options.js';
import { packageFile } from '../../host/system/package.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { say } from '../progress.js';
import { playInTerminal } from '../terminal.js';

interface Flags extends RunFlags {
  name?: string;
  step?: string;
  call?: string;
  hidden?: boolean;
  draws?: string;
  update?: boolean;
}

function poolOf(range: string | undefined): string[] {
  if (range === undefined) return anyRange;
  const [least = 0, greatest = 0] = /^(-?\d+)\.\.(-?\d+)$/.exec(range)?.slice(1).map(Number) ?? [];
  if (greatest <= least || greatest - least >= 1_000_000)
    throw new UsageError('--draws needs a range such as 1..100, of at most a million numbers.');
  return Array.from({ length: greatest - least + 1 }, (_, index) => String(least + index));
}

export async function runRecord(folder: string, args: string[], flags: Flags): Promise<void> {
  const assignment = await loadDraft(folder);
  if (assignment.folder.startsWith(packageFile('specs')))
    throw new UsageError(
      `${assignment.name} is bundled. Record in a copy of it: stepgrade init DIR --from ${assignment.name}`,
    );
  if (!flags.name && (args.length > 0 || flags.step || flags.call || flags.hidden)) {
    throw new UsageError(
      "To play a new case, give it a --name. What is recorded always comes from the assignment's own reference.",
    );
  }
  const pool = poolOf(flags.draws);
  const oracle = await openReference(assignment, await runOptions(gradeOptions(flags, 'auto'), []));
  try {
    if (!flags.name) return await updateWritten(folder, assignment, oracle, pool, flags.update === true);
    const { name, hidden, call, step = assignment.steps.at(-1)?.id ?? 'A' } = flags;
    let isVague = false;
    const file = await addCase(
      assignment,
      oracle,
      { step, name, hidden, call, args, pool, random: randomInt },
      async (job) => {
        say('Recording. Play to the end, or press Ctrl-D to stop at a prompt.');
        const recording = await playInTerminal(oracle.runner, job);
        isVague = pool === anyRange && recording.draws.some(({ range }) => range === undefined);
        return recording;
      },
    );
    say(`Saved "${name}" in ${relative('.', file)}.`);
    if (isVague)
      say(
        'The range of its draws is not known, so only programs that draw as yours does will pass. To be fair to all, record with --draws, as in --draws 1..6.',
      );
  } finally {
    await oracle.runner.close();
  }
}

async function updateWritten(
  folder: string,
  assignment: Assignment,
  oracle: OpenReference,
  pool: string[],
  update: boolean,
): Promise<void> {
  const { editors, filled, outdated, manual } = await refresh(assignment, oracle, pool, update);
  const shown = update || outdated.length === 0 ? editors : (await refresh(assignment, oracle, pool, true)).editors;
  for (const { file, original, text } of shown) {
    if (text !== original)
      process.stdout.write(inert(createPatch(relative('.', file), original, text).replace(/^Index.*\n=+\n/, '')));
  }
  for (const editor of editors) editor.save();
  const lines = [
    ...(filled.length > 0 ? [`Filled in ${plural(filled.length, 'case')}.`] : []),
    ...(outdated.length > 0
      ? [
          update
            ? `Updated ${plural(outdated.length, 'case')}.`
            : `The reference no longer passes ${plural(outdated.length, 'case')}. To take its new behaviour: stepgrade record ${shellQuote(folder)} --update`,
        ]
      : []),
    ...manual.map((name) => `Edit by hand, as it has wildcards or free turns: ${name}`),
  ];
  process.stdout.write(`${inert(lines.join('\n')) || 'Every case is up to date. To play a new one, add --name.'}\n`);
  process.exitCode = Number(manual.length > 0 || (outdated.length > 0 && !update));
}
