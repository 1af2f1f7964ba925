/** What a step of a trace did, in words. */
import type { TraceView, ViewStep } from '../model/result.js';
import { plural } from '../support/text.js';

export function eventOf({ kind, call, value }: ViewStep, { calls }: TraceView): string | undefined {
  const name = calls[call]?.function ?? 'the program';
  if (kind === 'call') return `${name} is called`;
  if (kind === 'return') return value === undefined ? `${name} returns` : `${name} returns ${value}`;
  if (kind === 'end') return `${name} ends${value === undefined ? '' : ` with no return, so it gives ${value}`}`;
  if (kind === 'throw') return `error: ${value}`;
  return kind && 'the run ends during this line';
}

export function gapOf({ gap }: ViewStep): string | undefined {
  if (!gap?.passes) return gap && `${plural(gap.steps, 'step')} left out`;
  return `${gap.passes} more passes of this loop left out`;
}

export const cutWords = 'The run goes on, but the trace stops here.';
