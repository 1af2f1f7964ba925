/** The notation of transcripts: typed lines in << >>, and marks in braces. */

import { anyText, type Template, type Turn } from '../model/assignment.js';
import type { Key } from '../model/recording.js';
import { didYouMean } from '../support/suggest.js';
import { clip } from '../support/text.js';
import { isExponential } from './slow-patterns.js';

/** A mistake in a notation. `line` counts from 0 within the text. */
export class NotationError extends Error {
  constructor(
    message: string,
    public line = 0,
  ) {
    super(message);
  }
}

const onlyPlain = 'Only plain text can stand here, not a wildcard.';
const plainMarks: Record<string, string> = { tab: '\t', space: ' ', blank: '' };
const marks = [...Object.keys(plainMarks), 'char', 'optional', 'any', 'pattern', 'near'];
const keys: Record<string, Key> = { '{eof}': { end: true }, '{interrupt}': { signal: 'INT' } };

export const keyOf = (text: string): Key | undefined => (Object.hasOwn(keys, text) ? keys[text] : undefined);
export const keyText = (key: Key): string => ('end' in key ? '{eof}' : '{interrupt}');

export function checkPattern(pattern: string): string {
  try {
    new RegExp(pattern, 'm');
    if (!isExponential(pattern)) return pattern;
  } catch (error) {
    throw new NotationError(`${clip((error as Error).message, 300)}.`);
  }
  throw new NotationError(
    `The pattern ${clip(pattern, 80)} can take exponential time, because a repeated group can match the same text in several ways. Write (a+)+ as a+, and (.|\\s)* as [\\s\\S]*.`,
  );
}

function closingBrace(text: string, open: number, escapes: boolean): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    if (escapes && text[at] === '\\') at++;
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  throw new NotationError('A mark has no closing brace. Write {char:7b} for a plain "{".');
}

function nearPart(argument = ''): Template[number] {
  const [near = Number.NaN, within = Number.NaN] =
    /^ *(\S+) +within +(\S+) *$/.exec(argument)?.slice(1).map(Number) ?? [];
  if (Number.isFinite(near) && Number.isFinite(within) && within >= 0) return { near, within };
  throw new NotationError('Write this mark like {near:3.14 within 0.01}.');
}

function partOf(name: string, argument: string | undefined): Template[number] {
  if (argument === undefined && Object.hasOwn(plainMarks, name)) return plainMarks[name] as string;
  if (argument === undefined && name === 'any') return { pattern: anyText };
  if (argument?.includes('{optional:') && name === 'optional') throw new NotationError(onlyPlain);
  if (argument && name === 'optional') return { optional: plainText(argument) };
  if (argument && name === 'pattern') return { pattern: checkPattern(argument) };
  if (name === 'near') return nearPart(argument);
  if (keyOf(`{${name}}`)) throw new NotationError(`{${name}} must stand alone in a typed line: <<{${name}}>>.`);
  if (name === 'char' && /^(10|[\da-f])?[\da-f]{1,4}$/i.test(argument ?? ''))
    return String.fromCodePoint(Number(`0x${argument}`));
  const advice = marks.includes(name) ? ' See "Transcripts" in docs/specs.md.' : didYouMean(name, marks);
  throw new NotationError(
    `{${name}${argument === undefined ? '' : `:${argument}`}} is not a mark.${advice} Write {char:7b} for a plain "{".`,
  );
}

export function parseTemplate(text: string): Template {
  const parts: Template = [];
  let from = 0;
  for (const match of text.matchAll(/\{([a-z]+)([:}])/g)) {
    if (match.index < from) continue;
    const [opening, name = '', next] = match;
    const end = closingBrace(text, match.index, name === 'pattern');
    parts.push(
      text.slice(from, match.index),
      partOf(name, next === ':' ? text.slice(match.index + opening.length, end) : undefined),
    );
    from = end + 1;
  }
  return joined([...parts, text.slice(from)]);
}

function joined(parts: Template): Template {
  const result: Template = [];
  for (const part of parts) {
    const last = result.at(-1);
    if (typeof part === 'string' && typeof last === 'string') result[result.length - 1] = last + part;
    else if (part !== '') result.push(part);
  }
  return result;
}

function plainText(text: string): string {
  const parts = parseTemplate(text);
  if (parts.some((part) => typeof part !== 'string')) throw new NotationError(onlyPlain);
  return parts.join('');
}

export function parseTranscript(transcript: string): Turn[] {
  const turns: Turn[] = [];
  let prints: Template = [];
  for (const [index, line] of transcript.split(/(?<=\n)/).entries()) {
    try {
      const [, prompt = '', typed, rest = ''] = /^(.*?)<<(?!<+[^<]*>>$)(.*)>>(.*)\n?$/.exec(line) ?? [];
      if (rest.trim()) throw new NotationError('A typed line must end its line. Write {char:3c} for a plain "<".');
      for (const part of parseTemplate(typed === undefined ? line : prompt)) prints.push(part);
      if (typed === undefined) continue;
      checkOpen(turns);
      turns.push({ prints: joined(prints), shows: [], never: [], type: keyOf(typed) ?? checkLine(plainText(typed)) });
      prints = [];
    } catch (error) {
      throw error instanceof NotationError ? Object.assign(error, { line: index }) : error;
    }
  }
  return [...turns, { prints: joined(prints), shows: [], never: [] }];
}

/** Whether one more line can be typed after these turns. */
export function checkOpen(earlier: Turn[]): void {
  const type = earlier.at(-1)?.type;
  if (typeof type === 'object' && 'end' in type && !earlier.at(-1)?.optional)
    throw new NotationError('Nothing can be typed after {eof}.');
}

export function checkLine(line: string): string {
  if (/[\r\n]/.test(line)) throw new NotationError('What is typed must be one line.');
  return line;
}

/** Writes text so that it reads back the same, and survives an editor that trims white space. */
export function markUp(text: string): string {
  const code = (char: string): string => `{char:${char.codePointAt(0)?.toString(16)}}`;
  return text
    .replace(/\{(?=[a-z]+[:}])|<(?=<|$)|(?![\t\n])[\p{Cc}\u2028\u2029\ufeff]/gu, code)
    .replaceAll('\t', '{tab}')
    .replace(/ (?=\n)/g, '{space}');
}

/** `marked` is printed text that has been through `markUp`. */
export function writeTranscript(turns: { marked: string; typed?: string | Key | undefined }[]): string {
  const text = (typed: string | Key): string =>
    typeof typed === 'string' ? markUp(typed).replace(/^</, '{char:3c}') : keyText(typed);
  return turns
    .map(({ marked, typed }) => marked + (typed === undefined ? '' : `<<${text(typed)}>>\n`))
    .join('')
    .replace(/^ | $/g, '{space}')
    .replace(/^\n/, '{blank}\n')
    .replace(/\n\n$/, '\n{blank}\n');
}
