import type { ProgramSpec } from '../../core/model/language.js';
import { languageOf } from '../../languages/index.js';
import { findToolchain } from '../../languages/toolchains.js';

/** Whether this machine has the compiler for one of these programs, but cannot check its use of memory. */
export async function lacksMemoryChecks(programs: ProgramSpec[]): Promise<boolean> {
  const wanted = programs.filter(({ language }) => languageOf(language).checksMemory);
  // A tool that is absent is reported when a program needs it.
  const found = await Promise.all(wanted.map((program) => findToolchain({}, program).catch(() => undefined)));
  return found.some((toolchain) => toolchain && !toolchain.checksMemory);
}
