/** Tells a student's work from what the starter gave. Comments, such as the student's name, are not work. */
import type { Location } from '../model/location.js';
import { groupBy } from '../support/lists.js';
import type { Source } from './source.js';
import type { Definition, SourceFile, Token } from './source-file.js';

const codeOf = (tokens: Token[]): string => tokens.map(({ kind, text }) => text || kind).join('\0');

export async function lackOfWork(source: Source): Promise<'empty' | 'starter' | undefined> {
  const code = (await source.own()).map(({ tokens }) => codeOf(tokens)).filter(Boolean);
  if (code.length === 0) return 'empty';
  const given = new Set((await source.starter()).map(({ tokens }) => codeOf(tokens)));
  return code.every((text) => given.has(text)) ? 'starter' : undefined;
}

/** The innermost function that is defined at this line. Its decorators stand above it. */
export function functionAt(files: SourceFile[], { file, line }: Location): Definition | undefined {
  const functions = files.find(({ path }) => path === file)?.definitions.filter(({ kind }) => kind === 'function');
  const firstLine = ({ node }: Definition): number =>
    node.parent?.kind === 'decorated_definition' ? node.parent.line : node.line;
  const around = functions?.filter((other) => firstLine(other) <= line && line <= other.lastLine) ?? [];
  const innermost = around.at(-1);
  // Of several on one line, none can be told to be the one.
  return around.some((other) => other !== innermost && other.line === innermost?.line) ? undefined : innermost;
}

const linesOf = ({ tokens }: SourceFile): Map<number, Token[]> =>
  groupBy(
    tokens.filter(({ text }) => text),
    ({ line }) => line,
  );

/** The lines of a program that have the same code as one of the starter's. */
export class StarterLines {
  /** How deep each line's code lies, wherever the starter has it. */
  private readonly depths = new Map<string, Set<number | undefined>>();
  private readonly lines: Map<string, Map<number, Token[]>>;

  constructor(
    private readonly files: SourceFile[],
    starter: SourceFile[],
  ) {
    for (const tokens of starter.flatMap((file) => [...linesOf(file).values()]))
      this.depths.set(codeOf(tokens), (this.depths.get(codeOf(tokens)) ?? new Set()).add(tokens[0]?.depth));
    this.lines = new Map(files.map((file) => [file.path, linesOf(file)]));
  }

  has({ file, line }: Location): boolean {
    return this.depths.has(codeOf(this.lines.get(file)?.get(line) ?? []));
  }

  /** Whether it also lies as deep as it does in the starter. */
  hasInPlace({ file, line }: Location): boolean {
    const tokens = this.lines.get(file)?.get(line) ?? [];
    return this.depths.get(codeOf(tokens))?.has(tokens[0]?.depth) ?? false;
  }

  /** Whether the function that is defined here has only such lines. */
  hasFunction(at: Location): boolean {
    const { line: first = at.line, lastLine = at.line } = functionAt(this.files, at) ?? {};
    const lines = [...(this.lines.get(at.file)?.keys() ?? [])].filter((line) => line >= first && line <= lastLine);
    return lines.every((line) => this.has({ file: at.file, line }));
  }
}

export const starterLinesOf = async (source: Source): Promise<StarterLines> =>
  new StarterLines(await source.own(), await source.starter());
