/** Makes a case's `code` into the body of an async function, which hook/portable/calls.cjs runs. */
import { parse } from 'acorn';
import { full } from 'acorn-walk';
import type { Job, Statement } from '../../../core/model/job.js';
import { UsageError } from '../../../core/support/errors.js';

interface Compiled {
  code: string;
  /** The files that it loads, and the names that it calls, the outermost of the last statement first. */
  loads: string[];
  calls: string[];
}

async function compile(written: string): Promise<Compiled> {
  const { withoutTypes, asCommonJs } = await import('./typescript.js');
  const plain = withoutTypes(written);
  if (typeof plain !== 'string')
    throw new UsageError(`A case's "code" has a syntax error on its line ${plain.line}: ${plain.message}`);
  const code = asCommonJs(plain).replace(/^"use strict";/, '');
  const tree = parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true });
  const [loads, calls]: [string[], string[]] = [[], []];
  full(tree, (node) => {
    if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return;
    const [name, [first]] = [code.slice(node.callee.start, node.callee.end), node.arguments];
    if (name === 'require' && first?.type === 'Literal') loads.push(String(first.value));
    else calls.unshift(name.replace(/.*\./s, ''));
  });
  const last = tree.body.at(-1);
  if (last?.type !== 'ExpressionStatement') return { code, loads, calls };
  return { code: `${code.slice(0, last.start)};return ${code.slice(last.start)}`, loads, calls };
}

/** Each job carries its own, so that no run can read the code of a hidden case. */
export async function withCodeCompiled(job: Job): Promise<Job> {
  if (!job.call?.some((statement) => 'code' in statement)) return job;
  const compiled = async (statement: Statement): Promise<Statement> =>
    'code' in statement && statement.code ? { ...statement, ...(await compile(statement.code)) } : statement;
  return { ...job, call: await Promise.all(job.call.map(compiled)) };
}
