/** The blocks of a handout that may show a run of the whole program. */
import { commandsIn } from '../import/reading/commands.js';
import { type Block, blocksIn } from './handout.js';

export interface SampleRun {
  line: number;
  /** What the screen shows, typed lines and all. With `stdin`, only what is printed. */
  text: string;
  stdin?: string;
  /** Absent where its command needs a shell. */
  args: string[] | undefined;
  /** The handout says that it is a run, so it must agree with the solution. */
  isAnnounced: boolean;
}

const plainTags = /^(|text|txt|plain(text)?|none|console|terminal|(ba|z)?sh|shell(-session)?|in(put)?|out(put)?)$/i;
const announcing = /\b(sample|example)s?\b|\b(run|session|interaction|dialogue|transcript|output)s?\W*$/i;
const shellPrompt = /^(?:[\w@.:~/-]*[$%] |(?:PS )?[A-Z]:\\[^>\n]*> ?|> (?=python|node |java |\.\/))(.*)\n?/gm;
const labelled = (word: string): RegExp => new RegExp(String.raw`\b${word}\b[\W\d]*$`, 'i');

export function sampleRunsIn(handout: string): SampleRun[] {
  const blocks = blocksIn(handout).filter(({ tag, text }) => plainTags.test(tag) && !/^\s*(>>>|jshell>) /m.test(text));
  const is = (word: string, block?: Block): boolean =>
    labelled(word).test(block?.tag.endsWith('put') ? block.tag : (block?.label ?? ''));
  const isPair = (index: number): boolean => is('input', blocks[index]) && is('output', blocks[index + 1]);
  return blocks.flatMap((block, index): SampleRun[] => {
    const pair = { line: block.line, args: [], isAnnounced: true };
    if (isPair(index)) return [{ ...pair, stdin: block.text, text: blocks[index + 1]?.text ?? '' }];
    const [, stdin, text] =
      /^(?:sample )?input\b[ \d:]*\n(.*?\n)\n*(?:sample )?output\b[ \d:]*\n(.*)$/is.exec(block.text) ?? [];
    if (stdin && text) return [{ ...pair, stdin, text }];
    return isPair(index - 1) ? [] : runsIn(block);
  });
}

/** A block may hold several runs, each after its command. */
function runsIn({ text, line, label, heading }: Block): SampleRun[] {
  // In a list, a block may be indented as a whole.
  const margin = /^\s*?\n?( *)[$%] /.exec(text)?.[1] ?? '';
  const screen = text
    .replace(new RegExp(`^${margin}`, 'gm'), '')
    .replace(/<<(.*)>>$/gm, '$1')
    .replace(/^[$%] *\n?(?![\s\S])/m, '');
  const prompts = [...screen.matchAll(shellPrompt)];
  if (!prompts[0] || screen.slice(0, prompts[0].index).trim())
    return [{ line, text: screen, args: [], isAnnounced: announcing.test(label) || announcing.test(heading) }];
  return prompts.flatMap(({ 0: whole, 1: typed = '', index }, at) => {
    const command = commandsIn(typed).at(-1);
    const [tool = '', ...words] = command?.words ?? typed.split(/\s+/);
    const isInterpreted = /^(python[\d.]*|py|node|java|tsx|ts-node)$/.test(tool);
    const printed = screen.slice(index + whole.length, prompts[at + 1]?.index);
    if (!(isInterpreted || /^\.[/\\]/.test(tool)) || !printed.trim()) return [];
    const args = command?.words && !command.from ? words.slice(Number(isInterpreted)) : undefined;
    return [{ line: line + screen.slice(0, index).split('\n').length, text: printed, args, isAnnounced: true }];
  });
}
