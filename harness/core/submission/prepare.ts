import { bytesToHex } from '@noble/hashes/utils.js';
import { basename, dirname, extname, join } from 'pathe';
import { languageOf } from '../../languages/index.js';
import { programNames } from '../model/assignment.js';
import { bytesOf, type FileEntry, sameBytes } from '../model/file.js';
import type { Language, ProgramSpec } from '../model/language.js';
import type { Repair, Submission, Upload } from '../model/submission.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import { decode, unreadableLine } from '../support/decode.js';
import { chooseMain, largestSource, likeliest, looseName, plainName } from './choose.js';
import { NotFound, Ungradable } from './errors.js';

const documents: Record<string, string> = {
  '%PDF': 'a PDF',
  'PK\x03\x04': 'a zip or a Word document',
  '{\\rt': 'rich text (RTF)',
  '\x89PNG': 'a picture',
};
const compiled = /^(7f454c46|cffaedfe|cafebabe|4d5a9000)/;

/** Makes a submission of an upload: finds the program, gives the files their names, and cleans their text. */
export async function prepareSubmission(
  upload: Upload,
  programs: ProgramSpec[],
  parserFor: ParserFor,
): Promise<Submission> {
  let refusal: unknown;
  const found: Submission[] = [];
  for (const name of programNames(programs)) {
    try {
      const forms = programs.filter((program) => program.name === name);
      found.push(await prepareProgram(upload, forms, parserFor));
    } catch (error) {
      // One program that is missing costs its own steps. One that cannot be told or read leaves no fair grade.
      if (!(error instanceof NotFound)) throw error;
      refusal ??= error;
    }
  }
  const [first, ...others] = found;
  if (!first) throw refusal;
  return others.length > 0 ? { ...first, others } : first;
}

async function prepareProgram(upload: Upload, programs: ProgramSpec[], parserFor: ParserFor): Promise<Submission> {
  const choice = await likeliest(chooseMain(upload.files, programs), upload.files, parserFor);
  const { program, main, passedOver, alternatives } = choice;
  const language = languageOf(program.language);
  const { extensions, layout, keepsNodeModules: needsPackages } = language;
  const repairs = upload.repairs.filter(({ kind }) => needsPackages || kind !== 'packages');
  if (passedOver.length > 0)
    repairs.push({ kind: 'chosen', path: main.path, passedOver: passedOver.slice(0, 5), byName: !layout });

  const root = layout
    ? projectFolder(upload.files, [main.path, ...alternatives], layout.manifests)
    : rootOf(main.path, program.main);
  const inside = upload.files
    .filter(({ path }) => path.startsWith(root))
    .map((file) => ({ ...file, path: file.path.slice(root.length) }));
  if (root && !isOneZip(root))
    repairs.push({ kind: 'folder', path: root, isAll: inside.length === upload.files.length });

  const mainPath = main.path.slice(root.length);
  const isSource = (path: string): boolean =>
    extensions.includes(extname(plainName(path)).toLowerCase()) && !path.includes('node_modules/');
  const isInDoubt = ({ path }: FileEntry): boolean =>
    path !== mainPath && plainName(path) !== basename(path) && !path.includes('node_modules/');
  const code = inside.filter(({ path }) => path === mainPath || isSource(path));
  const mentions = !layout && inside.some(isInDoubt) ? await mentionsIn(code, language, parserFor) : '';
  const properName = ({ path }: FileEntry): string => {
    if (layout) return isSource(path) ? join(dirname(path), plainName(path).replace(/\.\w+$/, lowerCase)) : path;
    // The ending can say how the file is to be read, as .mjs and .cpp do.
    const ending = extname(plainName(path)).toLowerCase();
    if (path === mainPath) return isSource(path) ? program.main.replace(/\.\w+$/, ending) : program.main;
    const listed = program.files.find((name) => looseName(name) === looseName(path) && dirname(name) === dirname(path));
    const stem = (name: string): string => basename(name, extname(name));
    return (
      listed ??
      (mentions.includes(stem(plainName(path))) && !mentions.includes(stem(path))
        ? join(dirname(path), plainName(path))
        : path)
    );
  };

  const taken = new Set(inside.map(({ path }) => path));
  const files: FileEntry[] = [];
  const newPaths = new Map<string, string>();
  for (const file of inside) {
    if (
      extensions.length > 0 &&
      file.path !== mainPath &&
      compiled.test(bytesToHex(file.data.subarray(0, 4))) &&
      !file.path.includes('node_modules/')
    ) {
      repairs.push({ kind: 'left-out', path: file.path, why: 'compiled' });
      continue;
    }
    if ((layout && passedOver.includes(root + file.path)) || (!needsPackages && file.path.includes('node_modules/')))
      continue;
    const wanted = properName(file);
    const path = taken.has(wanted) ? file.path : wanted;
    taken.add(path);
    if (path !== file.path) repairs.push({ kind: 'renamed', path: file.path, as: path });
    newPaths.set(root + file.path, path);
    const isText = isSource(path) || (file.path === mainPath && !compiled.test(bytesToHex(file.data.subarray(0, 4))));
    files.push({ ...file, path, data: isText ? cleanSource(path, file.data, language, repairs) : file.data });
  }
  const entry = newPaths.get(main.path) ?? mainPath;
  const listed = program.files.map((name) => (layout && nearestNamed(name, files, entry)) || name);
  for (const name of listed) if (!taken.has(name)) repairs.push({ kind: 'missing', path: name });
  const clash = files.find(
    ({ path }) =>
      path.includes('/') &&
      path.split('/').some((_, index, parts) => index > 0 && taken.has(parts.slice(0, index).join('/'))),
  );
  if (clash) throw new Ungradable(`${clash.path} lies in a folder that has the name of a file.`);
  const undecided = alternatives.length > 0 && {
    alternatives: alternatives.flatMap((path) => newPaths.get(path) ?? []),
  };
  return { program: { ...program, main: entry, files: listed, ...undecided }, files, repairs };
}

/** The text in which a program can name a file: its imports and its literals. */
async function mentionsIn(sources: FileEntry[], language: Language, parserFor: ParserFor): Promise<string> {
  const read = sources.map(({ path, data }) =>
    readSourceFile({ path: plainName(path), data: data.subarray(0, largestSource) }, language, parserFor),
  );
  return (await Promise.all(read))
    .flatMap(({ imports, literals }) => [...imports, ...literals.map(({ value }) => value)])
    .join('\n');
}

const lowerCase = (text: string): string => text.toLowerCase();

/** The file of this name, in whatever folder. Of several, the one that has most of its path in common with `main`. */
function nearestNamed(name: string, files: FileEntry[], main: string): string | undefined {
  const named = files.map(({ path }) => path).filter((path) => looseName(path) === looseName(name));
  const merit = (path: string): number => (path === name ? Infinity : sharedFolder([path, main]).length);
  return named.sort((a, b) => merit(b) - merit(a) || a.length - b.length)[0];
}

/** The outermost folder that has a manifest and holds the program, or else the one that holds all the files. */
function projectFolder(files: FileEntry[], mains: string[], manifests: string[]): string {
  const projects = files
    .filter(({ path }) => manifests.includes(basename(path)))
    .map(({ path }) => sharedFolder([path]))
    .filter((folder) => mains.every((main) => main.startsWith(folder)));
  return projects.sort((a, b) => a.length - b.length)[0] ?? sharedFolder(files.map(({ path }) => path));
}

const isOneZip = (root: string): boolean => /^[^/]+\.zip\/$/i.test(root);

/** The folder in which `found` lies as `wanted` does in a submission. */
function rootOf(found: string, wanted: string): string {
  const folders = found.split('/').slice(0, -1);
  const keep = folders.join('/').endsWith(dirname(wanted))
    ? folders.length - wanted.split('/').length + 1
    : folders.length;
  return folders
    .slice(0, keep)
    .map((name) => `${name}/`)
    .join('');
}

function sharedFolder(paths: string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, '') ?? '';
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

function cleanSource(path: string, data: Uint8Array, language: Language, repairs: Repair[]): Uint8Array {
  const kind = documents[String.fromCharCode(...data.subarray(0, 4))];
  if (kind) throw new Ungradable(`${path} is ${kind}, not source code. Save the program as plain text.`);
  if (data.length > largestSource)
    throw new Ungradable(`${path} is larger than 1 MiB, which is the limit for a source file.`);
  if (language.declaresEncoding?.(data)) return data;
  const [text, line] = [decode(data), unreadableLine(data)];
  const isPlain = sameBytes(bytesOf(text), data);
  if (line) repairs.push({ kind: 'lost-letters', path, line });
  else if (!isPlain) repairs.push({ kind: 'marked', path });
  if (text.includes('\r')) repairs.push({ kind: 'line-ends', path });
  const clean = text.replace(/\r\n?/g, '\n');
  // A line that declares the old encoding would now be wrong.
  return bytesOf(isPlain ? clean : clean.replace(/^((?:#.*\n)?#.*coding[:=][ \t]*)[-\w.]+/, '$1utf-8'));
}
