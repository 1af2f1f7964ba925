/** Other graders' regular expressions, as the patterns of a spec. In those, `^` and `$` would match at each line. */
import { checkPattern, NotationError } from '../../../core/spec/template.js';
import { Unsayable } from './commands.js';

export const [textStart, textEnd] = ['(?<![\\s\\S])', '(?![\\s\\S])'];

/** Replaces the given tokens, wherever they are outside a class of characters. */
function rewritten(pattern: string, tokens: Record<string, string>): string {
  return pattern
    .replace(/\\r\\n|\\.|\[\^?(?:\\.|[^\]\\])*\]|\(\?P<|\{,|[$^.]/gs, (token) =>
      Object.hasOwn(tokens, token) ? (tokens[token] as string) : token,
    )
    .replace(/\\\n|\\.|\n/gs, (token) => (token.endsWith('\n') ? '\\n' : token));
}

export function checked(pattern: string): string {
  try {
    return checkPattern(pattern);
  } catch (error) {
    throw error instanceof NotationError ? new Unsayable(error.message) : error;
  }
}

/** For a JavaScript expression that is searched for in the trimmed output. */
export const fromTrimmed = (pattern: string): string =>
  checked(rewritten(pattern, { '^': `${textStart}\\s*`, $: `\\s*${textEnd}` }));

/** For a Python expression in which a dot matches a line end too, and that is searched for at a terminal. */
export const fromPython = (pattern: string): string =>
  rewritten(pattern, {
    ...{ '^': textStart, '\\A': textStart, $: textEnd, '\\Z': textEnd },
    ...{ '.': '[\\s\\S]', '\\r\\n': '\\n', '(?P<': '(?<', '{,': '{0,' },
  });
