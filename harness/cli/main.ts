import { runCompiled } from '../host/system/compiled-script.js';

const [command, ...rest] = process.argv.slice(2);

// Students wait for `check` many times a day, so it is also built as one script, which starts sooner than modules do.
if (command === 'check' && !rest.includes('--help') && !rest.includes('-h')) {
  const keepCompiled = runCompiled('check.js');
  // Only a check that gave a grade has compiled all that the next one needs.
  process.on('exit', (status) => status <= 1 && keepCompiled());
} else await import('./all-commands.js');
