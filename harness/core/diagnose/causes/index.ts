import { fellOffEnd } from './fell-off-end.js';
import type { Finder } from './finder.js';

/** The first that fits is the cause. */
export const causes: Finder[] = [fellOffEnd];
