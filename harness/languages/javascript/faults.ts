/** Faults that the hook cannot place by itself. */
import { textFile, textOf } from '../../core/model/file.js';
import type { Fault, Recording } from '../../core/model/recording.js';
import type { Build } from '../../host/process/toolchain.js';
import { lineOf } from './source/parse.js';
import type { Source } from './source/project.js';
import { isTypeScript } from './source/resolve.js';

/** Node has the last word on a file that our parser refuses, and its message is the one that the student knows. */
export async function syntaxFault({ file: { path, data }, parsed }: Source, build: Build): Promise<Fault | undefined> {
  if ('tree' in parsed) return undefined;
  const at = { file: path, line: parsed.line };
  if (isTypeScript(path)) return { kind: 'syntax', message: parsed.message, at };
  const copy = textFile(parsed.kind === 'module' ? 'source.mjs' : 'source.cjs', textOf(data));
  const { status, output } = await build({ argv: [process.execPath, '--no-warnings', '--check', copy.path] }, [copy]);
  if (status === 0) return undefined;
  const [, line = parsed.line] = /source\.[cm]js:(\d+)$/m.exec(output) ?? [];
  const [, message = parsed.message] = /^SyntaxError: (.*)/m.exec(output) ?? [];
  return { kind: 'syntax', message, at: { ...at, line: Number(line) } };
}

export function findCrash(_: number, stderr: string): Fault | undefined {
  return /^(FATAL ERROR: .*|# Fatal .*)(out of memory|invalid size|OOM)/m.test(stderr)
    ? { kind: 'limit', limit: 'memory' }
    : undefined;
}

/** Node gives no line for an `import` that it cannot resolve, and names the file by its whole path. */
export function placeFailedImport(recording: Recording, sources: Map<string, Source>): Recording {
  const { ending } = recording;
  if (ending.kind !== 'crash') return recording;
  const [, message, named = '', from = ''] = /^(.*? '(.*)'.*) imported from (.*)/.exec(ending.message) ?? [];
  if (message === undefined) return recording;
  const importer = [...sources.values()]
    .filter(({ file }) => `/${from.replaceAll('\\', '/').replace(/(\.[cm]?ts)\.mjs$/, '$1')}`.endsWith(`/${file.path}`))
    .sort((a, b) => b.file.path.length - a.file.path.length)[0];
  const failed = importer?.imports.find(
    ({ specifier, target }) =>
      !target && (named.endsWith(specifier.replace(/^[./]+/, '')) || specifier.startsWith(`${named}/`)),
  );
  if (!importer || !failed) return recording;
  const frames = [{ file: importer.file.path, line: lineOf(failed.node) }];
  return { ...recording, ending: { ...ending, message: message.replace(named, () => failed.specifier), frames } };
}
