/** Reads the examples of calls that people write: sessions with >>>, and lines such as "half(4) returns 2". */
import type { Statement } from '../../core/model/job.js';
import { parseCall } from '../../core/spec/statements.js';
import { NotationError } from '../../core/spec/template.js';
import { escapeRegExp } from '../../core/support/text.js';

export interface CallExample {
  file: string;
  line: number;
  /** The last is the example, and the others prepare it. */
  statements: string[];
  /** What it is said to print, and then to give. */
  shows: string;
  raises?: string | undefined;
}

/** Undefined where `call` cannot say it. */
export function asCall(text: string): Statement[] | undefined {
  try {
    return parseCall(text);
  } catch (error) {
    if (error instanceof NotationError) return undefined;
    throw error;
  }
}

const printing = String.raw`(?:print|console\.log|System\.out\.println)`;
export const wordsIn = (code: string): string[] => code.replace(quoted, '').match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];
const quoted = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const comment = new RegExp(`(${quoted.source})|[ \\t]*#.*`, 'g');

/** The names to which a statement gives a meaning. */
function namesMadeBy(statement: string): string[] {
  if (/^(import|from) /.test(statement)) return wordsIn(statement.replace(/^from \S+/, ''));
  const [, defined, assigned] = /^(?:(?:def|class|function|for) +([^(:]+)|([^=("']+)=(?!=))/.exec(statement) ?? [];
  return wordsIn(defined ?? assigned ?? '');
}

/** The earlier statements that made or touched a variable which the last one needs. */
function preparing(earlier: string[], last: string): string[] {
  const variables = new Set(earlier.flatMap(namesMadeBy));
  const needed = new Set(wordsIn(last).filter((word) => variables.has(word)));
  const kept = earlier.toReversed().filter((statement) => {
    const words = wordsIn(statement).filter((word) => variables.has(word));
    const isNeeded = words.some((word) => needed.has(word));
    if (isNeeded) for (const word of words) needed.add(word);
    return isNeeded;
  });
  return kept.reverse();
}

/** A session may stand in a docstring, in a comment, or in a block of the handout. */
const promptLine = /^(\s*(?:(?:\*|\/\/+|#|"""|''')\s*)?)(?:>>>|jshell>) (.*)/;
const sessionEnd = /"""|'''|```|~~~|\*\//;

/** `own` are the solution's modules, which a case need not import from. */
export function sessionExamples(file: string, text: string, own: string[]): CallExample[] {
  const lines = text.split(/\r\n?|\n/);
  const examples: CallExample[] = [];
  let earlier: string[] = [];
  for (const [index, line] of lines.entries()) {
    const [, margin, typed] = promptLine.exec(line) ?? [];
    if (margin === undefined || typed === undefined) {
      if (sessionEnd.test(line)) earlier = [];
      continue;
    }
    const below = linesBelow(lines, index, margin.replace(/"""|'''/, ''));
    const more =
      `${below.join('\n')}\n`
        .match(/^(?:\.\.\.(?: .*)?\n)*/)?.[0]
        .split('\n')
        .slice(0, -1) ?? [];
    const whole = [typed, ...more.map((next) => next.slice(4))].join('\n');
    const statement = whole.replace(comment, '$1').trim();
    const shows = below.slice(more.length).join('\n').replaceAll('<BLANKLINE>', '');
    if (/#\s*doctest:.*\+SKIP/.test(whole) || own.includes(/^from (\S+) import /.exec(statement)?.[1] ?? '')) continue;
    const raises = shows.startsWith('Traceback') ? /\n(?:\w+\.)*(\w+)/.exec(shows)?.[1] : undefined;
    const setup = preparing(earlier, statement);
    const last = examples.at(-1);
    // `a = f(1)` and then `a` are one example: what the call prints, and what it gives.
    if (last?.statements.at(-1)?.startsWith(`${statement} = `) && last.statements.at(-1) === earlier.at(-1)) {
      last.statements.push((last.statements.pop() as string).slice(statement.length + 3));
      last.shows += `\n${shows}`;
      continue;
    }
    // With nothing below it, only a call that stands alone is an example: one that prints and returns nothing.
    if (shows || (setup.length === 0 && namesMadeBy(statement).length === 0))
      examples.push({ file, line: index + 1, statements: [...setup, unprinted(statement)], shows, raises });
    if (!raises) earlier.push(unprinted(statement));
  }
  return examples;
}

function linesBelow(lines: string[], index: number, margin: string): string[] {
  const below: string[] = [];
  for (let at = index + 1; lines[at]?.startsWith(margin) && !promptLine.test(lines[at] ?? ''); at++) {
    const [text = '', rest] = (lines[at] ?? '').slice(margin.length).split(sessionEnd);
    if (text.trim()) below.push(text.trimEnd());
    if (!text.trim() || rest !== undefined) break;
  }
  return below;
}

/** `print(f(2))` is about the value of `f(2)`. */
function unprinted(statement: string): string {
  const inner = new RegExp(String.raw`^${printing}\((.*\))\);?$`, 's').exec(statement)?.[1];
  return inner && asCall(inner) ? inner : statement;
}

/** The start of the text, as far as the bracket that it opens with is closed. */
function bracketed(text: string): string | undefined {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(new RegExp(String.raw`${quoted.source}|[()[\]{}]`, 'g'))) {
    depth += '([{'.includes(mark) ? 1 : ')]}'.includes(mark) ? -1 : 0;
    if (depth === 0) return text.slice(0, index + mark.length);
  }
  return undefined;
}

const verbs = 'returns?|gives?|yields?|produces?|evaluates? to|equals?|is|be|prints?|(raises?|throws?)(?: an?)?';
const link = new RegExp(
  String.raw`^([\x60*\s;]*)(?=\S)(?:(?:\/\/|#|\|)\s*)?(?:→|⇒|-+>|=+>|={1,3}|(?:(?:should|must|will) )?(?:${verbs})\b)?:?[\s*]*`,
  'i',
);

/** What the rest of a line says of the call before it. */
function claimIn(rest: string): Pick<CallExample, 'shows' | 'raises'> | undefined {
  const [joint = '', gap = '', throws] = link.exec(rest) ?? [];
  if (joint.replace(/[\s*:]*$/, '').length <= gap.length) return undefined;
  const after = rest.slice(joint.length);
  if (throws) return { shows: '', raises: /\w+/.exec(after)?.[0] ?? '' };
  const span = /^`([^`]+)`/.exec(after)?.[1];
  const literal = /^["'([{]/.test(after) ? bracketed(after) : /^-?[\w.]*\w/.exec(after)?.[0];
  // In "fact(3) = 3 * 2" the number is not the result.
  const isWhole = literal && !/^\s*([-+×·/%^!]|\*\s*[\w(])|^,\d/.test(after.slice(literal.length));
  if (span) return /\w\(/.test(span.replace(quoted, '')) ? undefined : { shows: span };
  // In a comment, a word that ends the line is text without its quotes.
  const isBare = /(\/\/|#).*(return|[>→])/.test(joint) && literal === after.trim();
  return isWhole && (literalIn(literal) || isBare) ? { shows: literal } : undefined;
}

export function literalIn(text: string): Extract<Statement, { value: unknown }> | undefined {
  const [statement, other] = asCall(`x = ${text === 'undefined' ? 'null' : text.replaceAll('\n', ' ')}`) ?? [];
  return statement && !other && 'value' in statement ? statement : undefined;
}

/** The calls of these functions, with literal arguments, whose result a line states. */
export function statedExamples(file: string, lines: string[], functions: string[]): CallExample[] {
  const names = functions.map(escapeRegExp).join('|');
  const start = new RegExp(String.raw`(${printing}\()?(?<![\w.$])((?:[A-Z]\w*\.)?(?:${names}))(?=\()`, 'g');
  return lines.flatMap((line, index) =>
    [...(names ? line.matchAll(start) : [])].flatMap(({ 0: head, 1: printer, 2: name, index: at }) => {
      const args = bracketed(line.slice(at + head.length)) ?? '';
      const [call] = asCall(name + args) ?? [];
      const given = call && 'callee' in call ? [...call.args, ...Object.values(call.named ?? {})] : undefined;
      const rest = line.slice(at + head.length + args.length + (printer ? 1 : 0));
      // A comment that states the result may stand on the next line.
      const below = /^[;\s]*$/.test(rest) && /^\s*(\/\/|#) /.test(lines[index + 1] ?? '') ? lines[index + 1] : '';
      const claim = claimIn(rest + below);
      const isAlone = !/[-+/%]\s*$|\w\s+\*\s+$/.test(line.slice(0, at).replace(/^\s*(-|\+|\/\/+)\s/, ''));
      return claim && isAlone && given?.every((arg) => 'value' in arg)
        ? [{ file, line: index + 1, statements: [name + args], ...claim }]
        : [];
    }),
  );
}
