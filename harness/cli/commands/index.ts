import type { Command } from 'commander';

/** Each command imports what it needs inside its action, which keeps `--help` quick. */
export const commands: ((program: Command) => void)[] = [];
