/** The order of a table that is keyed by addresses must be the same in every run. */
import { spawnSync } from 'node:child_process';
import { machine } from 'node:os';

let words: string[] | undefined;

/** The words that turn off random addresses for the command after them. There are none where the system forbids it. */
export function withFixedAddresses(): string[] {
  const args = [machine(), '--addr-no-randomize'];
  words ??=
    process.platform === 'linux' && spawnSync('setarch', [...args, 'true']).status === 0 ? ['setarch', ...args] : [];
  return words;
}
