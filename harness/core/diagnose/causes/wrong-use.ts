/** A value is used as only another type can be: a number is looped over, a list is called, a tuple is changed. */
import type { Cause } from '../../model/cause.js';
import type { Mishap } from '../../model/mishap.js';
import type { Value } from '../../model/value.js';
import type { TreeNode } from '../../source/tree.js';
import { has, isWhole, itemsOf, membersOf } from '../evaluate.js';
import type { Moment } from '../moments.js';
import type { Outline } from '../outline.js';
import { codeOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

type Use = Extract<Cause, { kind: 'wrong-use' }>['use'];
type Suspects = [use: Use, nodes: (TreeNode | undefined)[], isUnfit: (value: Value) => boolean][];

const isSingle = (value: Value): boolean => !membersOf(value) && !has(value, '$object');
const isText = (value: Value): boolean => typeof value === 'string';
const takingItems = ['list', 'tuple', 'set', 'sum', 'max', 'min', 'sorted', 'enumerate', 'extend'];

function suspectsOf({ is }: Mishap, moment: Moment, outline: Outline): Suspects {
  const [calls, indexes, assigns] = [
    outline.on(moment, 'call'),
    outline.on(moment, 'index'),
    outline.on(moment, 'assign'),
  ];
  const loops = outline.on(moment, 'loop');
  const argumentsOf = (name: string): TreeNode[] => calls.flatMap((call) => (call.name === name && call.args[0]) || []);
  switch (is) {
    case 'not-iterable': {
      const converted = calls.filter(({ name, args }) => takingItems.includes(name) && args.length === 1);
      const searched = outline.on(moment, 'binary').filter(({ operator }) => operator.endsWith('in'));
      return [
        ['convert', converted.map(({ args }) => args[0]), isSingle],
        ['loop', [...loops.map(({ over }) => over), ...searched.map(({ right }) => right)], isSingle],
        ['extend', assigns.filter(({ operator }) => operator === '+').map(({ value }) => value), isSingle],
      ];
    }
    case 'not-callable':
      return [
        [
          'call',
          outline
            .on(moment, 'name')
            .filter(({ name, node }) => calls.some((call) => call.name === name && call.node === node.parent))
            .map(({ node }) => node),
          () => true,
        ],
      ];
    case 'not-indexable':
      return [['index', indexes.map(({ of }) => of), (value) => isSingle(value) || has(value, '$set')]];
    case 'no-length':
      return [['length', outline.on(moment, 'length').map(({ of }) => of), isSingle]];
    case 'unchangeable':
      return [['change', indexes.map(({ of }) => of), (value) => typeof value === 'string' || has(value, '$tuple')]];
    case 'index-type': {
      const intoLists = indexes.filter(({ of }) => itemsOf(moment.before.valueOf(of))).map(({ index }) => index);
      const counts = calls.filter(({ name }) => name === 'range' || name === 'pop').flatMap(({ args }) => args);
      return [['as-index', [...intoLists, ...counts], (value) => !isWhole(value)]];
    }
    case 'not-texts':
      return [['join', argumentsOf('join'), (value) => !itemsOf(value)?.every(isText)]];
    case 'operands':
      return [['sum', argumentsOf('sum'), (value) => Boolean(itemsOf(value)?.some(isText))]];
    case 'unpack':
      return [['unpack', assigns.map(({ value }) => value), () => true]];
    default:
      return [];
  }
}

export const wrongUse: Finder = ({ crash, outline }) => {
  if (!crash) return undefined;
  const { moment, mishap } = crash;
  for (const [use, nodes, isUnfit] of suspectsOf(mishap, moment, outline))
    for (const node of nodes) {
      const operand = operandOf(node, moment.before);
      const length =
        outline.language.countsWithRange && outline.as(node?.parent, 'loop') ? outline.as(node, 'length') : undefined;
      if (operand.value !== undefined && isUnfit(operand.value))
        return { cause: { kind: 'wrong-use', use, operand, lengthOf: length && codeOf(length.of) }, at: moment };
    }
  return undefined;
};
