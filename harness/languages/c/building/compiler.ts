/** Compiles and links a submission's files, and keeps what was said on the way. */

import { type FileEntry, textOf } from '../../../core/model/file.js';
import type { Note } from '../../../core/model/recording.js';
import { shellQuote } from '../../../core/support/text.js';
import { shell } from '../../../host/process/build.js';
import type { Build, BuildOutcome } from '../../../host/process/toolchain.js';
import { asOperand } from '../../../host/process/tools.js';
import { type Symbols, symbolsOf } from '../debug/elf.js';
import { checkedLinking, checkedOptions, gradedOptions, vectorOptions } from '../memory/options.js';
import { aliasFor, includeOptions, ownHeaders, windowsNotes } from './headers.js';

export interface Compilers {
  cc: string;
  /** That of the program's language. */
  main: string;
  /** The endings of the files that are compiled. */
  units: string[];
  checksMemory: boolean;
}

export interface Unit {
  source: FileEntry;
  output: string;
  /** Absent if it does not compile. */
  object?: FileEntry & Symbols;
}

/** Lines are always needed. Calls need every type too. */
export const debugOptions = (withTypes: boolean): string[] =>
  withTypes ? ['-gdwarf-4', '-g2', '-fno-eliminate-unused-debug-types'] : ['-gdwarf-4', '-g1'];

export const fileIn = ({ files }: BuildOutcome, path: string): FileEntry | undefined =>
  files.find((file) => file.path === path);

const isLibrary = ({ path, provided }: FileEntry): boolean => Boolean(provided) && /\.(o|a|so)$/.test(path);

export class Compiler {
  readonly notes: Note[] = [];
  readonly files: FileEntry[];
  /** For each compilation and link of the student's code. */
  readonly memoryOptions: string[];
  private objects = 0;

  constructor(
    readonly tools: Compilers,
    private readonly build: Build,
    readonly sources: FileEntry[],
    readonly isChecked = false,
  ) {
    const checking = [...checkedOptions, ...(sources.some(isLibrary) ? [] : vectorOptions)];
    this.memoryOptions = isChecked ? checking : tools.checksMemory ? gradedOptions : [];
    this.files = [...sources, ...ownHeaders()];
  }

  /** Runs a command, and again for each header that it names as only Windows allows. */
  async run(argv: string[], more: FileEntry[] = []): Promise<BuildOutcome> {
    for (let aliases = 0; ; aliases++) {
      const outcome = await this.build({ argv }, [...this.files, ...more]);
      const alias = outcome.status !== 0 && aliases < 10 && aliasFor(outcome.output, this.files);
      if (!alias) return outcome;
      this.files.push(alias.file);
      this.notes.push(...alias.notes);
    }
  }

  /** With `andLink`, it also tries to make that program of this file alone, which saves a command. */
  async compile(source: FileEntry, options: string[], andLink?: string): Promise<Unit & { program?: FileEntry }> {
    const path = `.stepgrade/${this.objects++}.o`;
    const tool = source.path.endsWith('.c') ? this.tools.cc : this.tools.main;
    const flags = [
      ...options,
      ...this.memoryOptions,
      '-Wall',
      '-MD',
      '-MF',
      `${path}.d`,
      ...includeOptions(this.sources),
    ];
    const compiling = [...flags, '-c', asOperand(source), '-o', path];
    // The compilers are given as arguments, since a sandbox may show them at other paths.
    const words = (list: string[]): string => list.map(shellQuote).join(' ');
    const both = (program: string): string[] => [
      ...shell(`"$0" ${words(compiling)} && { "$1" ${words(this.linking(program, [path]))} 2>/dev/null || :; }`),
      ...[tool, this.tools.main],
    ];
    const outcome = await this.run(andLink ? both(andLink) : [tool, ...compiling]);
    // Only the start of a long output is kept, and warnings can fill it.
    if (outcome.status !== 0 && !outcome.output.includes('error:') && !options.includes('-w'))
      return this.compile(source, [...options, '-w'], andLink);
    const object = outcome.status === 0 ? fileIn(outcome, path) : undefined;
    if (object) this.notes.push(...windowsNotes(textOf(fileIn(outcome, `${path}.d`)?.data)));
    return {
      source,
      output: outcome.output,
      object: object && { ...object, ...symbolsOf(object.data) },
      program: andLink ? fileIn(outcome, andLink) : undefined,
    };
  }

  link(program: string, objects: FileEntry[], options: string[] = []): Promise<BuildOutcome> {
    const paths = objects.map(({ path }) => path);
    return this.build({ argv: [this.tools.main, ...this.linking(program, paths), ...options] }, [
      ...this.files,
      ...objects,
    ]);
  }

  private linking(program: string, objects: string[]): string[] {
    const libraries = this.sources.filter(isLibrary).map(asOperand);
    const folders = libraries.flatMap((path) => (path.endsWith('.so') ? [path.replace(/\/[^/]*$/, '')] : []));
    return [
      ...['-o', program, ...objects, '-Wl,--start-group', ...libraries, '-Wl,--end-group'],
      ...folders.map((folder) => `-Wl,-rpath,${folder}`),
      ...['-lm', '-ldl', '-pthread'],
      ...(this.isChecked ? [checkedLinking, ...checkedOptions] : []),
    ];
  }
}
