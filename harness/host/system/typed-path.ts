import { sep } from 'node:path';
import { typedWord } from '../../core/support/text.js';

/** A path for a suggested command. Windows takes `/` too, and its shells disagree about a backslash before a quote. */
export const typedPath = (path: string): string => typedWord(path.replaceAll(sep, '/'));
