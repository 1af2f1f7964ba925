import type { Finder } from './finder.js';

const callsShown = 4;

export const endlessRecursion: Finder = ({ crash, moments }) => {
  if (crash?.mishap.is !== 'recursion') return undefined;
  // Those that never came back.
  const open = moments.filter(
    ({ kind, ofCall, function: name }) =>
      kind === 'call' &&
      name === crash.moment.function &&
      !ofCall.some((other) => other.kind === 'return' || other.kind === 'end'),
  );
  const calls = open.slice(0, callsShown).map(({ function: name = '', variables }) => ({
    name,
    args: Object.values(variables).flatMap(({ outer, value, text }) =>
      outer ? [] : [value === undefined ? { $other: '', text } : value],
    ),
  }));
  const caller = moments[(open[1]?.index ?? 0) - 1];
  return calls.length === callsShown && caller ? { cause: { kind: 'endless-recursion', calls } } : undefined;
};
