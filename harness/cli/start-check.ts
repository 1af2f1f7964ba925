import { setFlagsFromString } from 'node:v8';
import { forkRules } from '../host/syntax/fork-rules.js';
import { loadCompiled } from '../host/system/compiled-script.js';

/** Students wait for `check` many times a day, so it is also built as one script, which starts sooner than modules do. */
export function startCheck(): void {
  // A second core has nothing else to do while the script loads.
  const rules = forkRules();
  const script = loadCompiled<typeof import('./only-check.js')>('check.js');
  // Most checks are over before optimizing pays.
  setFlagsFromString('--no-opt');
  setTimeout(setFlagsFromString, 1000, '--opt').unref();
  process.on('exit', (status) => {
    // V8 takes compiled code back only under the flags with which it was kept.
    setFlagsFromString('--opt');
    // Only a check that gave a grade has compiled all that the next one needs.
    if (status <= 1) script.keep();
  });
  script.exports.check(rules);
}
