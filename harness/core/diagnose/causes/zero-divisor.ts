import { numberOf } from '../evaluate.js';
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';
import { operationsAt } from './mixed-types.js';

/** With no values to go by, the line must have only one divisor that can be 0. An edit may show where it became so. */
export const onlyDivisor: Finder = ({ finding, outline }) => {
  const at = finding.kind === 'crash' && finding.error === 'SIGFPE' ? finding.frames.at(-1) : undefined;
  const divisors = (at ? outline.on(at, 'binary', 'assign') : [])
    .filter(({ operator }) => operator === 'div' || operator === '%')
    .flatMap((part) => (part.is === 'binary' ? part.right : part.value) ?? [])
    .filter((node) => !outline.isConstant(node));
  const [divisor, another] = new Set(divisors.map(codeOf));
  return divisor && !another ? { cause: { kind: 'zero-divisor', divisor }, near: at } : undefined;
};

export const zeroDivisor: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'zero-divisor') return undefined;
  const { moment } = crash;
  const division = operationsAt(moment, outline).find(
    ({ operator, right }) => ['/', '//', 'div', '%'].includes(operator) && numberOf(moment.before.valueOf(right)) === 0,
  );
  return division && { cause: { kind: 'zero-divisor', divisor: codeOf(division.right) }, at: moment };
};
