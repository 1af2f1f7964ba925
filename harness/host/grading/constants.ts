/** A compiler copies a constant to wherever it is used, so a case that sets one needs a build with that value in it. */
import { extname } from 'node:path';
import { bytesOf, type FileEntry, textOf } from '../../core/model/file.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Value } from '../../core/model/value.js';
import { languageOf } from '../../languages/index.js';
import type { Declaration, Toolchain } from '../process/toolchain.js';
import { type Edit, edited } from '../syntax/edits.js';
import { parserFor } from '../syntax/parser.js';

type Variables = Record<string, Value>;
type Found = Declaration & { path: string };

export class Constants {
  private constructor(
    private readonly files: FileEntry[],
    /** For each name that a case sets, its declarations. There are several where it stands in several files. */
    private readonly named: Map<string, Found[]>,
  ) {}

  static async of({ program, files, jobs }: BuildOrder, { declarationsIn }: Toolchain): Promise<Constants> {
    const names = [...new Set(jobs.flatMap(({ variables }) => Object.keys(variables)))];
    const { grammar, extensions } = languageOf(program.language);
    if (!declarationsIn || !grammar || names.length === 0) return new Constants(files, new Map());
    const parse = await parserFor(grammar);
    const all = files
      .filter(({ path }) => extensions.includes(extname(path)))
      .flatMap(({ path, data }) => declarationsIn(parse(textOf(data))).map((found) => ({ ...found, path })));
    const meantBy = (name: string): Found[] => {
      const distance = (found: Found): number =>
        found.name === name ? 0 : found.name.split('.').length + (found.path === program.main ? 0 : 100);
      const [best] = all
        .filter((found) => `.${found.name}`.endsWith(`.${name}`))
        .sort((a, b) => distance(a) - distance(b));
      return all.filter((found) => found.name === best?.name);
    };
    return new Constants(files, new Map(names.map((name) => [name, meantBy(name)])));
  }

  /** Those of these variables that must be built in, and those that the hook can set. */
  split(variables: Variables): { built: Variables; rest: Variables } {
    const entries = Object.entries(variables);
    const built = entries.filter(([name, value]) => this.editsFor(name, value).length > 0);
    const rest = entries.filter((entry) => !built.includes(entry));
    return { built: Object.fromEntries(built), rest: Object.fromEntries(rest) };
  }

  filesWith(built: Variables): FileEntry[] {
    const edits = Object.entries(built).flatMap(([name, value]) => this.editsFor(name, value));
    return this.files.map((file) => {
      const own = edits.filter(({ path }) => path === file.path);
      return own.length > 0 ? { ...file, data: bytesOf(edited(textOf(file.data), own)) } : file;
    });
  }

  private editsFor(name: string, value: Value): (Edit & { path: string })[] {
    return (this.named.get(name) ?? []).flatMap(({ path, editsFor }) =>
      editsFor(value).map((edit) => ({ ...edit, path })),
    );
  }
}
