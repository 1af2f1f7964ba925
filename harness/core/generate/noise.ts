/** Where a reference also gives fractions of an ordinary size, a very small one is what rounding has left of 0. */
import { mostNoise } from '../compare/values.js';
import type { Script } from '../model/assignment.js';

const leastOrdinary = 1e-6;

/** The data with each fraction changed. A place is the keys that lead to it. */
function withFractions<T>(data: T, change: (fraction: number, place: string) => unknown, place = ''): T {
  if (typeof data === 'number') return (Number.isInteger(data) ? data : change(data, place)) as T;
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(data).map(([key, item]) => [key, withFractions(item, change, `${place}/${key}`)]);
  return Array.isArray(data) ? (entries.map(([, item]) => item) as T) : Object.fromEntries(entries);
}

/** From all the examples of a case, a function that puts 0 for the noise in any one. */
export function noiseRemover(scripts: Script[]): (script: Script) => Script {
  const ordinary = new Set<string>();
  for (const { returns, after } of scripts)
    withFractions({ returns, after }, (fraction, place) => Math.abs(fraction) >= leastOrdinary && ordinary.add(place));
  return (script) => ({
    ...script,
    ...withFractions({ returns: script.returns, after: script.after }, (fraction, place) =>
      Math.abs(fraction) < mostNoise && ordinary.has(place) ? { $float: '0.0' } : fraction,
    ),
  });
}
