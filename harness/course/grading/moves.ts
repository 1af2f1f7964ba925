import type { Result } from '../../core/model/result.js';
import { isLost } from '../../core/report/problems.js';
import type { Move, NoResult } from '../folder/facts.js';

export function moveBetween(before: Result | NoResult, after: Result | NoResult): Move | undefined {
  if (before.score === after.score) return undefined;
  const verdicts = ({ steps }: Result | NoResult): Map<string, string> =>
    new Map(
      steps.flatMap((step) =>
        step.cases.map((item) => [`${step.id}: ${item.name}`, isLost(item) ? 'fails' : 'passes'] as const),
      ),
    );
  const [old, now] = [verdicts(before), verdicts(after)];
  const changed = [...now].flatMap(([name, verdict]) =>
    verdict === (old.get(name) ?? 'passes') ? [] : [`${name} now ${verdict}`],
  );
  const gone = [...old].flatMap(([name, verdict]) =>
    verdict === 'fails' && !now.has(name) ? [`${name} is gone`] : [],
  );
  return { from: before.score, cases: before.score === null || after.score === null ? [] : [...changed, ...gone] };
}
