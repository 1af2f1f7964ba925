/** Turns what only IPython accepts into Python, line for line. No parser of Python can read it. */

/** Magics that run the code after them, and their options. */
const runsCode = /^%(?:time|prun|debug)\s+(?:-\w+\s+)*(?=\S)/;
const runsBody = /^%%(?:time|prun|capture|writefile|file)\b/;
/** Alone in a cell, these need no percent sign. */
const bareMagic =
  /^(?:pip|conda|cd|ls|pwd|cat|mkdir|matplotlib|load_ext|whos?|history|reset|run|time|timeit)(?:\s+[\w./~"'-](?!=).*)?$/;
const help = /^\?|^[%\w.*[\]]+\?\??\s*(?:#.*)?$/;
const assignment = /^([\w.,[\] ]+=\s*)([%!].*)/s;
/** Strings and comments, in which brackets do not count, and the rest piece by piece. */
const pieces = /("""|''')(?:\\.|.)*?(?:\1|$)|(["'])(?:\\.|[^\n])*?(?:\2|(?=\n)|$)|#[^\n]*|\\\n|./gsy;
const commandLine = /(?:\\\n|[^\n])*/y;

export function asPython(cell: string): string {
  const code = withoutPrompts(withoutIndent(cell));
  if (code.trimStart().startsWith('%%') && !runsBody.test(code.trimStart())) return code.replace(/^/gm, '# ');
  const text = bareMagic.test(code) ? `%${code}` : code;
  const statements: string[] = [];
  for (let at = 0; at < text.length; ) {
    commandLine.lastIndex = at;
    const line = commandLine.exec(text)?.[0] ?? '';
    const replaced = replacement(line);
    const statement = replaced === undefined ? statementAt(text, at) : line;
    statements.push(replaced ?? statement);
    at += statement.length + 1;
  }
  return statements.join('\n');
}

function withoutIndent(cell: string): string {
  const indent = /^\n*([ \t]*)/.exec(cell)?.[1] ?? '';
  return cell.replace(new RegExp(`^${indent}`, 'gm'), '');
}

/** Code that was pasted from a session. */
const withoutPrompts = (cell: string): string =>
  /^\n*(?:>>>|In \[\d*\]:)/.test(cell) ? cell.replace(/^(?:>>>|\.\.\.|In \[\d*\]:| +\.{3,}:)(?: |$)/gm, '') : cell;

/** Up to the end of a line that is outside all brackets and strings. */
function statementAt(text: string, start: number): string {
  let depth = 0;
  pieces.lastIndex = start;
  for (let piece = pieces.exec(text); piece; piece = pieces.exec(text)) {
    const [found] = piece;
    if (found === '\n' && depth <= 0) return text.slice(start, piece.index);
    depth += Number('([{'.includes(found)) - Number(')]}'.includes(found));
  }
  return text.slice(start);
}

/** Undefined if the line is not IPython's own. */
function replacement(line: string): string | undefined {
  const body = line.trimStart();
  const indent = line.slice(0, line.length - body.length);
  const [, target = '', command = body] = assignment.exec(body) ?? [];
  if (!/^[%!]/.test(command) && !help.test(body)) return undefined;
  if (runsCode.test(command)) return indent + target + command.replace(runsCode, '');
  const module = /^%run\s+(?:-\w+\s+)*(?:\.\/)?(\w+)(?:\.py)?\s*$/.exec(command)?.[1];
  if (module && !indent) return `from ${module} import *`;
  const comment = command.replace(/^/gm, '# ');
  if (target) return `${indent}${target}${command.startsWith('!') ? '[]' : 'None'}  ${comment}`;
  return indent ? `${indent}pass  ${comment}` : comment;
}
