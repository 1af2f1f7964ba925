import type { SandboxChoice } from '../host/sandbox/isolation.js';
import { tryPython } from './programs.js';

/** Whether each Python statement works inside a program. Anything else that goes wrong gives its message. */
export async function allowed(actions: string[], sandbox: SandboxChoice = 'required'): Promise<(boolean | string)[]> {
  const source = `import os, socket, sys\ndef f(code):\n    try:\n        exec(code)\n        return True\n    except OSError:\n        return False`;
  const cases = await tryPython(
    source,
    actions.map((code) => ({ call: `f(${JSON.stringify(code)})`, returns: true })),
    { jobs: 1, sandbox },
  );
  return cases.map(
    ({ status, message = '' }) => status === 'passed' || (message.includes('returns False') ? false : message),
  );
}
