/** The notation of `call`: one statement a line. */
import type { Argument, Statement } from '../model/job.js';
import type { Value } from '../model/value.js';
import { NotationError } from './template.js';

const tokens = /\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|[\p{L}_$][\p{L}\d_$.]*|\S)/gu;
const constants: Record<string, Value> = { true: true, True: true, false: false, False: false, null: null, None: null };
const escapes: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
const isName = (token = ''): boolean => /^[\p{L}_$]/u.test(token) && !Object.hasOwn(constants, token);

export function numberValue(text: string, value: number): Value {
  if (!Number.isFinite(value)) return { $float: String(value).replace('Infinity', 'inf').toLowerCase() };
  return Number.isInteger(value) && /^[-+\d]*[.e]/i.test(text) ? { $float: value.toFixed(1) } : value;
}

function parseStatement(line: string): Statement {
  const rest = [...line.matchAll(tokens)].map((match) => match[1] as string);
  const fail = (wanted: string): never => {
    throw new NotationError(`Expected ${wanted}, but found ${rest[0] ?? 'the end of the line'}, in: ${line.trim()}`);
  };
  const accept = (token: string): boolean => rest[0] === token && rest.shift() !== undefined;
  const until = <T>(closer: string, item: () => T): T[] => {
    const items: T[] = [];
    while (!accept(closer)) {
      items.push(item());
      if (!accept(',') && rest[0] !== closer) fail(`"," or "${closer}"`);
    }
    return items;
  };
  const literal = (): Value => {
    if (accept('[')) return until(']', literal);
    if (accept('(')) return { $tuple: until(')', literal) };
    if (accept('{'))
      return { $map: until('}', (): [Value, Value] => [literal(), accept(':') ? literal() : fail('":"')]) };
    const token = rest[0] ?? '';
    if (!/^(["'].|-?\d)/.test(token) && !Object.hasOwn(constants, token)) fail('a number, a quoted string or a list');
    rest.shift();
    if (/^["']/.test(token)) return token.slice(1, -1).replace(/\\(.)/g, (_, char: string) => escapes[char] ?? char);
    return Object.hasOwn(constants, token) ? (constants[token] as Value) : numberValue(token, Number(token));
  };
  const argument = (): Argument => (isName(rest[0]) ? { name: rest.shift() as string } : { value: literal() });

  const target = rest[1] === '=' && isName(rest[0]) ? rest.splice(0, 2)[0] : undefined;
  const callee = isName(rest[0]) ? rest.shift() : undefined;
  if (!callee && !target) fail("a function's name");
  const body = callee ? { callee, args: accept('(') ? until(')', argument) : fail('"("') } : { value: literal() };
  accept(';');
  return rest.length > 0 ? fail('the end of the line') : { ...(target && { target }), ...body };
}

export function parseCall(text: string): Statement[] {
  const statements = text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? [parseStatement(line)] : [];
    } catch (error) {
      throw error instanceof NotationError ? Object.assign(error, { line: index }) : error;
    }
  });
  if (statements.length === 0) throw new NotationError('Give a statement, such as get_guess().');
  return statements;
}
