import { type FileEntry, textOf } from '../model/file.js';
import { sourcesOf } from '../source/source.js';

export { sourcesOf };

/** A stray copy declares the same classes as the file that is used. */
const declares = (files: FileEntry[], name: string): boolean =>
  files.some(({ data }) => new RegExp(`\\b(class|interface|enum|record)\\s+${name}\\b`).test(textOf(data)));

/** `roots`, and each source whose name, or a class of which, one of them mentions. A scratch file or a test beside them is left out. */
export function reachedFrom(roots: string[], sources: FileEntry[], byClass = false): FileEntry[] {
  const used = sources.filter(({ path }) => roots.includes(path));
  const namesOf = ({ path, data }: FileEntry): string[] => [
    path.replace(/.*\/|\.\w+$/g, ''),
    ...(byClass
      ? (textOf(data).match(/(?<=\b(?:class|interface|enum|record)\s+)\p{Lu}\w*/gu) ?? []).filter(
          (name) => !declares(used, name),
        )
      : []),
  ];
  for (const { data } of used) {
    const words = new Set(textOf(data).match(/[\p{L}\d_-]+/gu));
    used.push(...sources.filter((file) => !used.includes(file) && namesOf(file).some((name) => words.has(name))));
  }
  return used;
}
