/** A page cannot stop a running expression, so a `holds` that goes there counts its own steps. */
import { parseExpressionAt } from 'acorn';
import { full } from 'acorn-walk';

export function bounded(test: string, mostSteps = 1e8): string {
  const inserts: [at: number, code: string][] = [];
  full(parseExpressionAt(test, 0, { ecmaVersion: 'latest', preserveParens: true }), (node) => {
    if (!/Function|^(For|While|DoWhile)/.test(node.type) || !('body' in node) || Array.isArray(node.body)) return;
    const { start, end, type } = node.body;
    if (type === 'BlockStatement') inserts.push([start + 1, '__step();']);
    else if (node.type === 'ArrowFunctionExpression') inserts.push([start, '(__step(),'], [end, ')']);
    else inserts.push([start, '{__step();'], [end, '}']);
  });
  // Inner nodes come first, and of two ends at one place the inner must stay first.
  const ordered = inserts.toReversed().sort(([a], [b]) => b - a);
  const counting = ordered.reduce((text, [at, code]) => text.slice(0, at) + code + text.slice(at), test);
  const step = `((left) => () => { if (--left < 0) throw new EvalError('it takes too long'); })(${mostSteps})`;
  return inserts.length > 0 ? `((__step) => (${counting}\n))(${step})` : test;
}
