import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';

/** The bytes of handout.md. Its name may be in any case, as it may on macOS and Windows. */
export function readHandout({ folder }: Assignment): Uint8Array | undefined {
  const name = readdirSync(folder).find((name) => name.toLowerCase() === 'handout.md');
  return name ? readFileSync(join(folder, name)) : undefined;
}
