import { readBy } from '../../trace/steps.js';
import { codeOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

const conversions = ['int', 'float', 'parseInt', 'parseLong', 'parseDouble', 'valueOf'];

export const notANumber: Finder = ({ crash, outline, trace }) => {
  if (crash?.mishap.is !== 'not-a-number' || !trace) return undefined;
  const { moment } = crash;
  const [call, other] = outline
    .on(moment, 'call')
    .filter(({ name, node }) => conversions.includes(name) && moment.before.valueOf(node) === undefined);
  const text = operandOf(call?.args[0], moment.before);
  const isTyped = outline.language.inputs.includes(outline.as(call?.args[0], 'call')?.name ?? '');
  const value = isTyped ? readBy(trace, moment.index).at(-1) : text.value;
  return call && !other && typeof value === 'string'
    ? {
        cause: { kind: 'not-a-number', call: call.name, text: { code: isTyped ? '' : codeOf(call.args[0]), value } },
        at: moment,
      }
    : undefined;
};
