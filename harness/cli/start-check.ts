import { loadCompiled } from '../host/system/compiled-script.js';
import { optimizeLater, restoreFlags } from '../host/system/v8-flags.js';

/** Students wait for `check` many times a day, so it is also built as one script, which starts sooner than modules do. */
export function startCheck(): void {
  const script = loadCompiled<typeof import('./only-check.js')>('check.js');
  optimizeLater(1000);
  process.on('exit', (status) => {
    restoreFlags();
    // Only a check that gave a grade has compiled all that the next one needs.
    if (status <= 1) script.keep();
  });
  script.exports.check();
}
