import type { ProgramBackground } from '../background.js';
import type { Try } from '../verdict.js';

/**
 * Another way to run a case, which may give it another verdict. A variant is made once for a program. It knows verdicts
 * only through `before`, which stands for the plain run and the variants ahead of it.
 */
export type Variant = (before: Try, background: ProgramBackground) => Try;
