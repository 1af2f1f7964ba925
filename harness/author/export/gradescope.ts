import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { gradescopeNotice } from '../../core/report/gradescope.js';
import { UsageError } from '../../core/support/errors.js';
import { policyOf } from '../../course/decisions/decision.js';
import { Refusal } from '../../course/decisions/resolve.js';
import { decisionsIn, parseEntry } from '../../course/decisions/schema.js';
import { machineZone, zoneFlag } from '../../course/time/clock.js';
import { assignmentFiles } from '../../host/system/assignment-files.js';
import { asset } from '../../host/system/package.js';
import { languageOf } from '../../languages/index.js';
import type { BundlePolicy } from './late-results.js';
import { runtimeFiles } from './runtime.js';

/** What Gradescope gives a container unless the instructor asks for more, and what stepgrade needs of that. */
const [containerMiB, ownMiB] = [768, 256];

/** The late policy that these flags give, if any. They are read as `adjust` reads them, but need no due time. */
export function latePolicyOf({ due, grace, perDay, cap, zone }: Partial<BundlePolicy>): BundlePolicy | undefined {
  if ((due ?? grace ?? perDay ?? cap ?? zone) === undefined) return undefined;
  const parsed = parseEntry({ due: due ?? '2000-01-01', grace, perDay, cap });
  if ('objection' in parsed) throw new Refusal(parsed.objection.message, parsed.objection.key).asFlag();
  const policy = policyOf(decisionsIn(parsed));
  if (!policy?.perDay) throw new UsageError('A late policy needs --per-day, such as --per-day 10%.');
  // Gradescope's machines are in a zone of their own.
  return { ...policy, due: due && policy.due, zone: zoneFlag(zone) ?? machineZone() };
}

/** The files of a Gradescope autograder. */
export async function gradescopeBundle(assignment: Assignment, late?: BundlePolicy): Promise<FileEntry[]> {
  const packages = new Set(assignment.programs.flatMap(({ language }) => languageOf(language).systemPackages));
  const files = await assignmentFiles(assignment);
  const outside = files.find(({ path }) => path.startsWith('../'));
  if (outside)
    throw new UsageError(
      `${outside.path} lies outside the assignment's folder. Move it in, so that the zip can hold it.`,
    );
  return [
    textFile(
      'setup.sh',
      asset('author/export', 'setup.sh').replace('languages=()', `languages=(${[...packages].join(' ')})`),
      true,
    ),
    textFile('run_autograder', asset('author/export', 'run_autograder'), true),
    textFile(
      'unfinished.json',
      gradescopeNotice('The autograder did not finish. Submit again, and tell your instructor if this stays.'),
    ),
    ...(late ? [textFile('late-policy.json', `${JSON.stringify(late, null, 2)}\n`)] : []),
    ...under('stepgrade', runtimeFiles(assignment)),
    ...under(`assignment/${assignment.name}`, files),
  ];
}

/** What the instructor must do with the zip. */
export function gradescopeAdvice({ limits: { memoryMiB } }: Assignment): string {
  const upload =
    'It holds the solution and the hidden cases. In Gradescope, upload the zip under "Configure Autograder".';
  return memoryMiB + ownMiB > containerMiB
    ? `${upload}\nA program may use ${memoryMiB} MiB, so give the container ${memoryMiB + ownMiB} MB or more in the assignment's settings.`
    : upload;
}
