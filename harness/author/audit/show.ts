import { clip, oneLine } from '../../core/support/text.js';
import type { Mutant } from './audit.js';

export type ShownMutant = Omit<Mutant, 'text' | 'start'>;

export const mutantData = ({ text: _text, start: _start, ...shown }: Mutant): ShownMutant => shown;

const brief = (text: string): string => oneLine(clip(text.replace(/\s*\n\s*/g, ' '), 48));

export const mutantLine = ({ file, line, kind, before, after }: ShownMutant): string =>
  `  ${oneLine(file)}:${line}  ${kind}: ${brief(before)}${kind === 'dropped statement' ? '' : ` → ${brief(after)}`}`;

/** Rounded down, so that 100% means all. */
export const shareOf = (part: number, whole: number): string =>
  whole > 0 ? ` (${(Math.floor((1000 * part) / whole) / 10).toFixed(1)}%)` : '';
