import { startCheck } from './start-check.js';

const [command, ...rest] = process.argv.slice(2);

if (command === 'check' && !rest.includes('--help') && !rest.includes('-h')) startCheck();
else void import('./all-commands.js');
