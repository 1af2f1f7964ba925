import type { Result } from '../model/result.js';
import { oneLine } from '../support/text.js';
import { caseLines } from './case-text.js';
import { messageFor, testsOf } from './options.js';
import { isLost } from './problems.js';

const escaped = (text: string): string => oneLine(text).replace(/[\\#]/g, '\\$&');

export function renderTap(result: Result): string {
  const cases = result.steps.flatMap((step) => testsOf(step).map((item) => ({ step, item })));
  const points = cases.flatMap(({ step, item }, index) => {
    const isAdvice = item.status === 'failed' && step.maxScore === 0 && result.maxScore > 0;
    const directive =
      item.status === 'skipped' ? ` # SKIP ${escaped(messageFor(item))}` : isAdvice ? ' # TODO advice' : '';
    const point = `${isLost(item) ? 'not ok' : 'ok'} ${index + 1} - ${escaped(`${step.id}: ${item.name}`)}${directive}`;
    if (!isLost(item)) return [point];
    const fields = {
      status: item.status,
      message: oneLine(messageFor(item)),
      file: item.location && oneLine(item.location.file),
      line: item.location?.line,
    };
    const yaml = Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? [] : [`  ${key}: ${JSON.stringify(value)}`],
    );
    return [
      point,
      '  ---',
      ...yaml,
      '  details:',
      ...caseLines(item, {}).map((line) => `    - ${JSON.stringify(line)}`),
      '  ...',
    ];
  });
  return ['TAP version 14', `1..${cases.length}`, ...points, `# score ${result.score} of ${result.maxScore}`, ''].join(
    '\n',
  );
}
