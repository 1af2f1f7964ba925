import { messageOf, UsageError } from '../../core/support/errors.js';
import { which } from '../system/which.js';
import type { Isolation } from './confined-process.js';
import { hasStartedOne } from './in-sandbox.js';
import { describeObstacle, hostFacts } from './obstacle.js';
import { startConfined } from './start.js';

/**
 * `auto` uses bubblewrap where it works. `required` fails without it. `off` never uses it.
 * `unprivileged`, for root, runs programs as a throwaway user where bubblewrap does not work.
 */
export type SandboxChoice = 'auto' | 'required' | 'off' | 'unprivileged';

let tried: Promise<string | undefined> | undefined;

async function tryBubblewrap(): Promise<string | undefined> {
  if (hasStartedOne) return undefined;
  if (process.platform !== 'linux') return describeObstacle('', hostFacts());
  try {
    const settings = { isolation: 'bubblewrap' as const, mounts: [], secrets: [], dataMiB: 64 };
    void (await startConfined(settings, { argv: ['/bin/sh'] }, [])).close();
    return undefined;
  } catch (error) {
    return describeObstacle(messageOf(error), hostFacts());
  }
}

/** Why bubblewrap cannot be used here, with the remedy. Undefined when it works. */
export function sandboxObstacle(): Promise<string | undefined> {
  tried ??= tryBubblewrap();
  return tried;
}

export async function chooseIsolation(choice: SandboxChoice = 'auto'): Promise<Isolation> {
  if (choice === 'off') return 'none';
  const obstacle = await sandboxObstacle();
  if (obstacle === undefined) return 'bubblewrap';
  if (choice === 'auto') return 'none';
  if (choice === 'required') {
    throw new UsageError(
      `Students' code must run in a sandbox, but ${obstacle}\n\nTo run it with all your rights, add --no-sandbox.`,
    );
  }
  if (process.getuid?.() !== 0)
    throw new UsageError('Only root can run programs as another user. Leave out --unprivileged.');
  return 'user';
}

/**
 * Gives `work` the isolation of `chooseIsolation`, without the wait for a trial: its own first sandbox is the trial.
 * Where none of them starts and bubblewrap proves unusable, no program has run, and the work is done anew.
 */
export async function withIsolation<T>(
  choice: SandboxChoice | undefined,
  work: (isolation: Isolation) => Promise<T>,
): Promise<T> {
  if (choice !== 'off' && !tried && process.platform === 'linux' && which('bwrap')) {
    const outcome = work('bubblewrap');
    await outcome.catch(() => {});
    if ((await sandboxObstacle()) === undefined) return outcome;
  }
  return work(await chooseIsolation(choice));
}
