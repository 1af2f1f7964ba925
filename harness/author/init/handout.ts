/** The handout that comes with a solution, and the blocks of plain text in it. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import MarkdownIt from 'markdown-it';
import { UsageError } from '../../core/support/errors.js';

export const handoutName = 'handout.md';
export const isHandout = (name: string): boolean => name.toLowerCase() === handoutName;

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** The one that was named, or else one in the solution's folder, or beside it. */
export function handoutFor(solution: string, named?: string): Uint8Array | undefined {
  if (named && !isFile(named)) throw new UsageError(`${named} is not a file. Give --handout a file of Markdown.`);
  const folders = [...(isFile(solution) ? [] : [solution]), dirname(resolve(solution))];
  const beside = (folder: string): string[] =>
    readdirSync(folder)
      .filter(isHandout)
      .map((name) => join(folder, name));
  const path = named ?? folders.flatMap(beside).find(isFile);
  return path ? readFileSync(path) : undefined;
}

export interface Block {
  text: string;
  /** The line on which its text begins. */
  line: number;
  /** The word after the fence. */
  tag: string;
  /** The last line of prose before it, and the heading that it stands under. */
  label: string;
  heading: string;
}

export function blocksIn(markdown: string): Block[] {
  const parser = new MarkdownIt({ html: true });
  const blocks: Block[] = [];
  let [label, heading, inHeading] = ['', '', false];
  for (const { type, content, info, map } of parser.parse(markdown, {})) {
    const line = (map?.[0] ?? 0) + 1;
    const preformatted = type === 'html_block' ? /^<pre[^>]*>(\n?)([\s\S]*)<\/pre>/i.exec(content.trim()) : null;
    if (type === 'inline') [label, heading] = [content.split('\n').at(-1) ?? '', inHeading ? content : heading];
    inHeading = type === 'heading_open';
    if (type !== 'fence' && type !== 'code_block' && !preformatted) continue;
    // Typed text is often set in bold there. A backslash is no escape.
    const text = preformatted?.[2]?.replace(/<\/?[a-z][^<>]*>/gi, '').replace(/&#?\w+;/g, parser.utils.unescapeAll);
    const isBelow = type === 'fence' || preformatted?.[1];
    blocks.push({ text: text ?? content, line: line + (isBelow ? 1 : 0), tag: info.trim(), label, heading });
    label = '';
  }
  return blocks;
}
