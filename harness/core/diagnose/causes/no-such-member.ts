import { has } from '../evaluate.js';
import { operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const noSuchMember: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'no-member') return undefined;
  const { moment, mishap } = crash;
  const uses = outline.on(moment, 'member', 'call').filter(({ name, of }) => of && name === mishap.name);
  const owner = operandOf(uses[0]?.of, moment.before);
  return uses.length === 1 && owner.value !== undefined && !has(owner.value, '$object')
    ? { cause: { kind: 'no-such-member', owner, name: mishap.name }, at: moment }
    : undefined;
};
