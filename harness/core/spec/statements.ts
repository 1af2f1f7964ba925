/** The notation of `call`: one statement a line. */
import type { Argument, Invocation, Statement } from '../model/job.js';
import type { Value } from '../model/value.js';
import { NotationError } from './template.js';
import { numberValue } from './values.js';

const tokens =
  /\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|-?\.inf\b|\.nan\b|==|[\p{L}_$][\p{L}\d_$.]*|\S)/gu;
const constants: Record<string, Value> = {
  true: true,
  True: true,
  false: false,
  False: false,
  null: null,
  None: null,
  '.inf': { $float: 'inf' },
  '-.inf': { $float: '-inf' },
  '.nan': { $float: 'nan' },
};
const escapes: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
const isName = (token = ''): boolean => /^[\p{L}_$]/u.test(token) && !Object.hasOwn(constants, token);

const deepest = 50;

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
  const braces = (inner: () => Value): Value => {
    let isMap: boolean | undefined;
    const entries = until('}', (): [Value, Value] => {
      const key = inner();
      isMap ??= rest[0] === ':';
      return [key, isMap ? (accept(':') ? inner() : fail('":"')) : null];
    });
    return isMap === false ? { $set: entries.map(([key]) => key) } : { $map: entries };
  };
  const isEmptySet = (): boolean => rest.slice(0, 3).join('') === 'set()';
  const literal = (depth = 0): Value => {
    if (depth > deepest) throw new NotationError(`A value may be nested at most ${deepest} deep.`);
    const inner = (): Value => literal(depth + 1);
    if (accept('[')) return until(']', inner);
    if (accept('(')) return { $tuple: until(')', inner) };
    if (accept('{')) return braces(inner);
    if (isEmptySet() && rest.splice(0, 3)) return { $set: [] };
    const token = rest[0] ?? '';
    if (!/^(["'].|-?\d)/.test(token) && !Object.hasOwn(constants, token)) fail('a number, a quoted string or a list');
    rest.shift();
    if (/^["']/.test(token)) return token.slice(1, -1).replace(/\\(.)/g, (_, char: string) => escapes[char] ?? char);
    return Object.hasOwn(constants, token) ? (constants[token] as Value) : numberValue(token, Number(token));
  };
  const argument = (): Argument =>
    isName(rest[0]) && !isEmptySet() ? { name: rest.shift() as string } : { value: literal() };
  const label = (): string | undefined => (rest[1] === '=' && isName(rest[0]) ? rest.splice(0, 2)[0] : undefined);
  const invocation = (): Invocation => {
    const [callee = ''] = rest.splice(0, 2);
    const args: Argument[] = [];
    const named = new Map<string, Argument>();
    until(')', () => {
      const keyword = label();
      if (keyword && named.has(keyword)) throw new NotationError(`${keyword} is given twice, in: ${line.trim()}`);
      if (keyword) named.set(keyword, argument());
      else args.push(named.size > 0 ? fail('a keyword, such as size=3') : argument());
    });
    return { callee, args, ...(named.size > 0 && { named: Object.fromEntries(named) }) };
  };
  const expression = (): Invocation | Argument => {
    if (isName(rest[0]) && rest[1] === '(') return invocation();
    const left = argument();
    return accept('==') ? { callee: '==', args: [left, argument()] } : left;
  };

  const target = label();
  const body = expression();
  if (!target && 'value' in body) throw new NotationError(`Expected a function's name, in: ${line.trim()}`);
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
