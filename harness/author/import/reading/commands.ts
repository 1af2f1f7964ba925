/** What another grader's shell commands mean. They are read, and never run. */
import { basename, extname, normalize } from 'pathe';
import { type FileEntry, isInsidePath } from '../../../core/model/file.js';
import type { ProgramSpec } from '../../../core/model/language.js';
import { languageOfPath, programOf, sourcesIn } from './programs.js';

/** A test that no case can say. The message is the reason. */
export class Unsayable extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export interface Command {
  text: string;
  /** Absent where only a shell could say what they are. */
  words?: string[];
  /** The file after `<`. */
  from?: string;
}

const quoted = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"`;

/** The commands between `&&`, `;` and line ends. */
export function commandsIn(script: string): Command[] {
  const parts = script
    .replace(/\\\r?\n/g, ' ')
    .match(new RegExp(String.raw`(?:${quoted}|&(?!&)|(?<=&)(?<!&&)(?!&)|[^&;\n])+`, 'g'));
  return (parts ?? [])
    .map((text) => text.trim().replace(/^&\s*/, ''))
    .filter((text) => text && !text.startsWith('#'))
    .map((text) => {
      const [, head = text, from] = /^(.*?)\s*<\s*([\w./-]+)$/.exec(text) ?? [];
      const bare = head.replace(new RegExp(quoted, 'g'), (part) => (/^".*[$`\\]/.test(part) ? '$' : 'x'));
      if (/[|&<>$`\\(){}~'"]|\s#/.test(bare)) return { text };
      const words = (head.match(new RegExp(`(?:${quoted}|\\S)+`, 'g')) ?? []).map((word) =>
        word.replace(new RegExp(quoted, 'g'), (part) => part.slice(1, -1)),
      );
      return { text, words, ...(from && { from: normalize(from) }) };
    });
}

const compilers = /^(cc|gcc|clang|c\+\+|g\+\+|clang\+\+)(-\d+)?$/;

export const isBuild = ({ words: [tool = '', ...rest] = [] }: Command): boolean =>
  compilers.test(tool) || tool === 'javac' || (tool === 'make' && !rest.some((word) => /^(test|check|run)/.test(word)));

/** A command that starts a program, and nothing else. */
export interface Start {
  program: ProgramSpec;
  args: string[];
}

function sourceNamed(word = ''): string {
  const path = normalize(word);
  if (!isInsidePath(path) || word.startsWith('-'))
    throw new Unsayable('Its command does not name a plain file to run.');
  return path;
}

/** `builds` are the commands that compile it, and `files` those that it may be made of. */
export function startOf({ text, words }: Command, builds: Command[], files: FileEntry[]): Start {
  const isGlob = /[*?[]/.test(text.replace(new RegExp(quoted, 'g'), ''));
  if (!words || isGlob) throw new Unsayable('Its command needs a shell, so it does more than start the program.');
  const [tool = '', ...rest] = words;
  if (/^(python[\d.]*|py|node)$/.test(tool)) {
    const [script, ...args] = rest[0] === '-u' ? rest.slice(1) : rest;
    const main = sourceNamed(script);
    return { program: programOf([extname(main) ? main : `${main}.${tool === 'node' ? 'js' : 'py'}`]), args };
  }
  if (tool === 'java') {
    const [name = '', ...args] = /^(-cp|-classpath)$/.test(rest[0] ?? '') ? rest.slice(2) : rest;
    return { program: programOf([`${basename(sourceNamed(name), '.java').replace(/.*\./, '')}.java`]), args };
  }
  if (/^(ruby|perl|php|lua|Rscript)$/.test(tool)) {
    const main = sourceNamed(rest[0]);
    return {
      program: { language: 'command', main, files: [], run: text.split(/\s+/, 2).join(' ') },
      args: rest.slice(1),
    };
  }
  if (!tool.includes('/') || tool.startsWith('/') || extname(tool) === '.sh')
    throw new Unsayable(
      `It runs ${tool}, which is no program of the student's, and no framework that stepgrade knows.`,
    );
  return { program: compiledAs(tool, builds, files), args: rest };
}

function compiledAs(run: string, builds: Command[], files: FileEntry[]): ProgramSpec {
  const isC = (path: string): boolean => /^c(pp)?$/.test(languageOfPath(path) ?? '') && !/\.h(pp)?$/.test(path);
  const makesIt = ({ words = [] }: Command): boolean =>
    normalize(words.includes('-o') ? (words[words.indexOf('-o') + 1] ?? '') : 'a.out') === normalize(run);
  const maker = builds.findLast((build) => compilers.test(build.words?.[0] ?? '') && makesIt(build));
  const isWhole = maker && !maker.words?.some((word) => word.endsWith('.o'));
  const used = isWhole ? [maker] : builds;
  const named = used.flatMap(({ words = [] }) => words.filter((word) => isC(word) && !word.includes('*')));
  const all =
    named.length > 0
      ? named.map(sourceNamed)
      : sourcesIn(files)
          .map(({ path }) => path)
          .filter(isC);
  const withStem = (stem: string): string | undefined => all.find((path) => basename(path, extname(path)) === stem);
  const main = withStem(basename(run, extname(run))) ?? withStem('main') ?? all[0];
  if (!main || used.length === 0) throw new Unsayable(`It runs ${run}, but no command is known to compile that.`);
  return { ...programOf([main]), build: used.map(({ text }) => text).join(' && '), run };
}
