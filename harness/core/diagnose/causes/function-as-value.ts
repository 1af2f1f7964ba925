/** The name of a function or of a built-in type stands where a variable was meant, or has square brackets for round. */
import { nearest } from '../../support/suggest.js';
import type { Finder } from './finder.js';

export const functionAsValue: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'function-as-value') return undefined;
  const { moment } = crash;
  const variables = Object.keys(moment.before.variables);
  const called = outline.on(moment, 'call', 'length').map(({ node }) => node);
  const set = outline
    .on(moment, 'assign', 'loop')
    .flatMap(({ target }) => outline.namesSetBy(target).map(({ name }) => name));
  const [used, other] = outline
    .on(moment, 'name')
    .filter(({ name, node }) => ![...variables, ...set].includes(name) && !called.some((call) => call === node.parent));
  if (!used || other || variables.length === 0) return undefined;
  const near = nearest(used.name, variables);
  const hasSquareBrackets = outline.as(used.node.parent, 'index')?.of === used.node;
  return { cause: { kind: 'function-as-value', name: used.name, near, hasSquareBrackets }, at: moment };
};
