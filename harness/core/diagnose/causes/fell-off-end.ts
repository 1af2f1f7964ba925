import type { Finder } from './finder.js';

export const fellOffEnd: Finder = ({ finding, trace }) => {
  const last = trace?.steps.at(-1);
  if (finding.kind !== 'returned' || finding.actual !== null || last?.kind !== 'end' || !last.function)
    return undefined;
  return { cause: { kind: 'fell-off-end', function: last.function }, at: last };
};
