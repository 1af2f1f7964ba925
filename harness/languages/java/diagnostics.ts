import type { Diagnostic, Fault } from '../../core/model/recording.js';
import { clip } from '../../core/support/text.js';

/** An error's first line, then the line of source, its caret, and the indented lines that say more. */
const error = /^(?:\.\/)?(\S.*\.java):(\d+): error: (.*)(?:\n.*\n\s*\^((?:\n {2}.*)*))?/gm;

/** The errors in what javac printed. */
export const errorsIn = (output: string): Diagnostic[] => withOwners(output).map(({ owner: _, ...rest }) => rest);

/** `owner` is the short name of the class in which a symbol was not found. */
export function withOwners(output: string): (Diagnostic & { owner: string | undefined })[] {
  return [...output.matchAll(error)].map(([, file = '', line, message = '', details = '']) => {
    const symbol = /^ +symbol: +(.*)/m.exec(details)?.[1];
    const types = /required: (.*)\n +found: +(.*)/.exec(details);
    const more = symbol ? `: ${symbol}` : types ? ` (it takes ${types[1]}, and is given ${types[2]})` : '';
    const owner = /^ +location: .*?(?:class|interface|of type) (?:\w+\.)*(\w+)/m.exec(details)?.[1];
    return { message: more ? message.replace(/;$/, '') + more : message, at: { file, line: Number(line) }, owner };
  });
}

export const buildFault = (output: string): Fault => ({
  kind: 'build',
  errors: errorsIn(output).slice(0, 5),
  output: clip(output, 4000),
});
