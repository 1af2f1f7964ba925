/** Makes a program ready for browser-guest.ts, which loads every file as CommonJS. */
import { changesOf, type FileChanges, type FileEntry, overlay, textFile, textOf } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';
import type { BrowserLanguage } from '../browser-types.js';
import { withCodeCompiled } from './source/code.js';
import { emit } from './source/emit.js';
import { unfinished } from './source/parse.js';
import { loadedWith, readSources, rootsOf, type Source } from './source/project.js';
import { isTypeScript } from './source/resolve.js';
import { asCommonJs } from './source/typescript.js';

export interface GuestSettings {
  entry: { path: string; isModule: boolean; importsCrypto: boolean };
  /** The files that were ES modules. They call `__require`, and fill `__exports`. */
  modules: string[];
}

/** The engine's message is the one that the student knows from Node. It only compiles the text. */
function syntaxFault({ file: { path, data }, parsed }: Source): Fault | undefined {
  if ('tree' in parsed) return undefined;
  const fault = { kind: 'syntax', message: parsed.message, at: { file: path, line: parsed.line } } as const;
  try {
    // Of an unfinished text, the engine would blame the end of the function that it puts round it.
    if (parsed.kind === 'script' && !isTypeScript(path) && parsed.message !== unfinished)
      new Function(textOf(data).replace(/^#!/, '//'));
    return fault;
  } catch (error) {
    return { ...fault, message: (error as Error).message };
  }
}

/** An ES module has no `require` or `exports`, so those that the conversion adds get names of their own. */
function convertModule(code: string): string {
  const masked = code.replace(/\b(require|exports)\b/g, '$1µµ').replace(/\bimport\.meta\b/g, '__meta');
  return asCommonJs(masked)
    .replace(/\b(require|exports)\b(?!µµ)/g, '__$1')
    .replaceAll('µµ', '');
}

export const javascriptInBrowser: BrowserLanguage = {
  guest: 'javascript',
  slowness: 1,
  forJob: withCodeCompiled,
  async prepare(order) {
    const { main } = order.program;
    const sources = await readSources(rootsOf(order, order.files), order.files);
    const fault = loadedWith(main, sources).map(syntaxFault).find(Boolean);
    if (fault) return fault;
    const { files: emitted, notes, entry } = await emit(main, sources, 'usual');
    const isModule = (path: string): boolean => path.endsWith('.mjs') || sources.get(path)?.parsed.kind === 'module';
    const modules = emitted.map(({ path }) => path).filter(isModule);
    const converted = (files: FileEntry[]): FileChanges =>
      changesOf(
        files.map((file) => (isModule(file.path) ? textFile(file.path, convertModule(textOf(file.data))) : file)),
      );
    const settings: GuestSettings = { entry: { ...entry, importsCrypto: false }, modules };
    const traced = async (): Promise<FileChanges> => converted((await emit(main, sources, 'tracing')).files);
    return { files: overlay(order.files, converted(emitted)), notes, settings, traced };
  },
};
