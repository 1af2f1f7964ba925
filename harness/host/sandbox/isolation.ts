import { messageOf, UsageError } from '../../core/support/errors.js';
import { which } from '../system/which.js';
import { type Isolation, startConfined } from './confined-process.js';

/**
 * `auto` uses bubblewrap where it works. `required` fails without it. `off` never uses it.
 * `unprivileged`, for root, runs programs as a throwaway user where bubblewrap does not work.
 */
export type SandboxChoice = 'auto' | 'required' | 'off' | 'unprivileged';

let obstacle: Promise<string | undefined> | undefined;

async function tryBubblewrap(): Promise<string | undefined> {
  if (!which('bwrap')) return 'bubblewrap is not installed. On Debian or Ubuntu: sudo apt-get install bubblewrap';
  try {
    const box = await startConfined(
      { isolation: 'bubblewrap', mounts: [], secrets: [], dataMiB: 64 },
      { argv: ['sh'] },
      [],
    );
    void box.close();
    return undefined;
  } catch (error) {
    return `bubblewrap does not work here. It must be version 0.8 or later, and be allowed to make namespaces.\n${messageOf(error)}`;
  }
}

export async function chooseIsolation(choice: SandboxChoice = 'auto'): Promise<Isolation> {
  if (choice === 'off') return 'none';
  obstacle ??= tryBubblewrap();
  const reason = await obstacle;
  if (reason === undefined) return 'bubblewrap';
  if (choice === 'auto') return 'none';
  if (choice === 'required') {
    throw new UsageError(
      `Students' code must run in a sandbox, but ${reason}\nTo run it with all your rights, add --no-sandbox.`,
    );
  }
  if (process.getuid?.() !== 0)
    throw new UsageError('Only root can run programs as another user. Leave out --unprivileged.');
  return 'user';
}
