import type { FileEntry } from '../model/file.js';
import { NotationError } from './template.js';
import type { Path, YamlFile } from './yaml-file.js';

/** Reads what a spec names by a path within the assignment's folder. Undefined: there is no such thing. */
export interface NamedFiles {
  file(path: string): Uint8Array | undefined;
  folder(path: string): FileEntry[] | undefined;
}

const mostStreamMiB = 16;

/** A place in a file, to blame for mistakes. */
export class Place {
  constructor(
    private readonly file: YamlFile,
    private readonly named: NamedFiles,
    private readonly provided?: string,
    private readonly path: Path = [],
  ) {}

  at(...keys: Path): Place {
    return new Place(this.file, this.named, this.provided, [...this.path, ...keys]);
  }

  describe(message: string): string {
    return this.file.mistake(this.path, message).message;
  }

  fail(message: string): never {
    throw this.file.mistake(this.path, message);
  }

  /** Fails at the first of these keys that `raw` has. */
  refuse(raw: object, keys: string[], message: string): void {
    const key = keys.find((name) => name in raw);
    if (key) this.at(key).fail(message);
  }

  readFile(path: string): Uint8Array {
    return this.named.file(path) ?? this.fail(`There is no file ${path} in the assignment's folder.`);
  }

  /** A file that holds a run's input or its output. */
  readStream(path: string): Uint8Array {
    const data = this.readFile(path);
    return data.length <= mostStreamMiB * 2 ** 20 ? data : this.fail(`${path} may have at most ${mostStreamMiB} MiB.`);
  }

  providedFile(path: string): Uint8Array | undefined {
    return this.provided ? this.named.file(`${this.provided}/${path}`) : undefined;
  }

  readFolder(path: string): FileEntry[] {
    const files = this.named.folder(path) ?? this.fail(`There is no folder ${path} in the assignment's folder.`);
    return files.length > 0 ? files : this.fail(`The folder ${path} is empty.`);
  }

  parse<T>(parser: (text: string) => T, text: string): T {
    try {
      return parser(text);
    } catch (error) {
      throw error instanceof NotationError ? this.file.mistake(this.path, error.message, error.line) : error;
    }
  }
}
