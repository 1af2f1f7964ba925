/** Work that was handed in as a document, where a program was asked for. */
import { dirname, extname, join } from 'pathe';
import { languageOf } from '../../languages/index.js';
import { bytesOf, type FileEntry } from '../model/file.js';
import type { ProgramSpec } from '../model/language.js';
import type { Upload } from '../model/submission.js';
import { chooseMain, looseName, plainName } from './choose.js';
import { NotFound, Ungradable } from './errors.js';
import { codeOfNotebook } from './notebook.js';

/** Whether no file could be taken for any of the programs. */
export function lacksProgram(files: FileEntry[], programs: ProgramSpec[]): boolean {
  try {
    chooseMain(files, programs);
    return false;
  } catch (error) {
    if (error instanceof Ungradable) return error instanceof NotFound;
    throw error;
  }
}

/** Puts a notebook's code in its place, where it stands for the program. Refuses a page that has the program's name. */
export function openDocuments({ files, repairs }: Upload, programs: ProgramSpec[]): Upload {
  const isNamed = (path: string): boolean => programs.some(({ main }) => looseName(main) === looseName(path));
  const named = files.filter(({ path }) => isNamed(path));
  const [first] = named;
  if (first && named.every(kindOfDocument))
    throw new Ungradable(`${first.path} is ${kindOfDocument(first)}, not source code. Save the program as plain text.`);

  const ending = programs.map(({ language }) => languageOf(language).extensions[0]).find(Boolean) ?? '';
  const sourceOf = (path: string): string => join(dirname(path), plainName(path).replace(/\.ipynb$/i, ending));
  const notebooks = files.filter(({ path }) => ending && extname(plainName(path)).toLowerCase() === '.ipynb');
  const namesakes = notebooks.filter(({ path }) => isNamed(sourceOf(path)));
  const standIns =
    namesakes.length > 0 || notebooks.length === 0 || !lacksProgram(files, programs) ? namesakes : notebooks;
  const isNeeded = ({ path }: FileEntry): boolean =>
    !named.some((file) => looseName(file.path) === looseName(sourceOf(path)));
  const opened = [...repairs];
  const open = (file: FileEntry): FileEntry => {
    const isStandIn = standIns.includes(file) && isNeeded(file);
    const code = isStandIn || named.includes(file) ? codeOfNotebook(file.data) : undefined;
    if (code === undefined && isStandIn)
      throw new Ungradable(`${file.path} is not a readable notebook. Save it again.`);
    if (code === undefined) return file;
    opened.push({ kind: 'notebook', path: file.path });
    // The rest of the name stays, so that two copies do not become one.
    return { path: isStandIn ? file.path.replace(/\.ipynb(?=[^/]*$)/i, ending) : file.path, data: bytesOf(code) };
  };
  return { files: files.map(open), repairs: opened };
}

function kindOfDocument({ path, data }: FileEntry): string | undefined {
  const start = String.fromCharCode(...data.subarray(0, 100));
  if (start.startsWith('\xd0\xcf\x11\xe0')) return 'a Word document';
  const isPage = /^(\xef\xbb\xbf)?\s*<(!doctype html|html)\b/i.test(start) && !/\.(html?|php)$/i.test(path);
  return isPage ? 'a web page' : undefined;
}
