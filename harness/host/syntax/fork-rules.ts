import { type ChildProcess, fork } from 'node:child_process';
import { packageFile } from '../system/package.js';

/** Starts rule-process.ts. It stands alone, so that `check` can do so before it loads anything else. */
export function forkRules(): ChildProcess {
  return fork(packageFile('dist', 'rules.js'), {
    // Extra certificates slow the start of Node.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
}
