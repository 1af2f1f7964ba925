import { isLost } from '../../core/report/problems.js';
import type { Move, NoResult, StoredResult } from '../folder/facts.js';
import type { StoredCase } from '../folder/worded.js';

const verdictOf = (item: StoredCase): string => (!isLost(item) ? 'passes' : item.credit ? 'has a slip' : 'fails');

export function moveBetween(before: StoredResult | NoResult, after: StoredResult | NoResult): Move | undefined {
  if (before.score === after.score) return undefined;
  const verdicts = ({ steps }: StoredResult | NoResult): Map<string, string> =>
    new Map(steps.flatMap((step) => step.cases.map((item) => [`${step.id}: ${item.name}`, verdictOf(item)] as const)));
  const [old, now] = [verdicts(before), verdicts(after)];
  const changed = [...now].flatMap(([name, verdict]) =>
    verdict === (old.get(name) ?? 'passes') ? [] : [`${name} now ${verdict}`],
  );
  const gone = [...old].flatMap(([name, verdict]) =>
    verdict !== 'passes' && !now.has(name) ? [`${name} is gone`] : [],
  );
  return { from: before.score, cases: before.score === null || after.score === null ? [] : [...changed, ...gone] };
}
