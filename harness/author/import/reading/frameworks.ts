/** Which tests a command such as `pytest tests/test_a.py` or `npm test` runs. */
import { basename, normalize } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import { fileAt } from '../draft.js';
import { commandsIn, Unsayable } from './commands.js';
import { readData } from './data-file.js';
import { stemOf } from './test-files.js';

export interface Chosen {
  files: FileEntry[];
  only?: string[] | undefined;
}

/** Options that change only how the tests are shown, or when the run stops. */
const idle =
  /^(--|-[vqsxbB]+|run|discover|--(test|verbose|quiet|silent|ci|runInBand|batch-mode|info|no-[\w-]+|coverage\S*|colou?rs?\S*|watch\S*|tb=\w+|disable-warnings))$/;

/** Undefined where the command starts no framework. `tests` are all the test files among `files`. */
export function testsRunBy(words: string[], tests: FileEntry[], files: FileEntry[]): Chosen | undefined {
  const isPython = /^(python[\d.]*|py)$/.test(words[0] ?? '');
  const [tool = '', ...rest] = words.slice(words[0] === 'npx' ? 1 : isPython && words[1] === '-m' ? 2 : 0);
  const args = rest.filter((word) => !idle.test(word));
  const ofKind = (name: RegExp): FileEntry[] => tests.filter(({ path }) => name.test(path));
  if (/^(npm|yarn|pnpm)$/.test(tool) && /^(test|t$)/.test(args[0] ?? '')) return byScript(args, tests, files);
  if (/^(pytest|py\.test|unittest)$/.test(tool)) {
    const found = ofKind(tool === 'unittest' ? /(^|\/)test[^/]*\.py$/ : /(^|\/)test_[^/]*\.py$|_test\.py$/);
    return choose(args, '-k', found, (word) => inPython(word, ofKind(/\.py$/)));
  }
  if (/^(jest|vitest)$/.test(tool) || (tool === 'node' && rest.includes('--test'))) {
    const all = ofKind(/\.[cm]?[jt]s$/);
    return choose(args, '-t', all, (word) => ({ files: all.filter(({ path }) => path.includes(normalize(word))) }));
  }
  if (/^(\.\/)?(mvn|gradle)w?$/.test(tool) && args.includes('test')) {
    const names = args
      .filter((word) => !/^(clean|test|--tests)$/.test(word))
      .map((word) => word.replace(/^-Dtest=/, ''));
    return choose(names, '', ofKind(/\.java$/), (word) => inJava(word, ofKind(/\.java$/)));
  }
  const started = (isPython || tool === 'node') && fileAt(tests, normalize(words[1] ?? '.'));
  return started ? { files: [started] } : undefined;
}

function byScript([name = '', ...args]: string[], tests: FileEntry[], files: FileEntry[]): Chosen | undefined {
  const manifest = fileAt(files, 'package.json');
  if (!manifest) throw new Unsayable('It runs a script of package.json, which is not there.');
  const script = readData(manifest)
    .get('scripts')
    .get(name === 't' ? 'test' : name);
  const [{ words = [] } = {}, ...more] = commandsIn(script.text());
  // What comes before the framework only sets options of Node's.
  const start = words.findIndex((word, index) => /\b(jest|vitest)(\.js)?$/.test(word) || words[index + 1] === '--test');
  if (start < 0 || more.length > 0)
    throw new Unsayable(`The script "${name}" of package.json does not just run Jest, vitest or node:test.`);
  return testsRunBy([stemOf(words[start] as string), ...words.slice(start + 1), ...args], tests, files);
}

/** `search` is the option that picks tests by a part of their names. */
function choose(args: string[], search: string, all: FileEntry[], named: (word: string) => Chosen): Chosen {
  const at = args.indexOf(search);
  const part = at < 0 ? undefined : (args[at + 1] ?? '');
  const words = args.filter((_, index) => at < 0 || index < at || index > at + 1);
  const option = words.find((word) => word.startsWith('-'));
  if (option || (part !== undefined && (!/^[\p{L}\d_ -]+$/u.test(part) || (search === '-k' && part.includes(' ')))))
    throw new Unsayable(`It is not known which tests ${option ?? `${search} ${part}`} picks.`);
  const picks = words.length > 0 ? words.map(named) : [{ files: all }];
  const empty = picks.findIndex(({ files }) => files.length === 0);
  if (empty >= 0)
    throw new Unsayable(
      `It runs tests, but ${words[empty] ? `${words[empty]} is not there` : 'there is no test file'}.`,
    );
  const files = [...new Set(picks.flatMap((pick) => pick.files))];
  if (part !== undefined) return { files, only: [`*${part}*`] };
  if (!picks.some(({ only }) => only)) return { files };
  return { files, only: picks.flatMap(({ only, files: some }) => only ?? some.map(({ path }) => path)) };
}

/** A path with `::` and a test, or a module with dots and a test. */
function inPython(word: string, tests: FileEntry[]): Chosen {
  const [path = '', ...inner] = normalize(word).replace(/\/$/, '').split('::');
  const files = tests.filter((file) => path === '.' || file.path === path || file.path.startsWith(`${path}/`));
  if (files.length > 0) return { files, only: inner.length > 0 ? [inner.join('::')] : undefined };
  const moduleOf = (file: FileEntry): string => file.path.slice(0, -'py'.length).replaceAll('/', '.');
  const module = tests.find((file) => `${word}.`.startsWith(moduleOf(file)));
  const rest = module && word.slice(moduleOf(module).length).replaceAll('.', '::');
  return { files: module ? [module] : [], only: rest ? [rest] : undefined };
}

/** `Class#method` for Maven, and `package.Class.method` for Gradle. */
function inJava(word: string, tests: FileEntry[]): Chosen {
  const parts = word.split(/[.#]/);
  const classes = tests.map(({ path }) => stemOf(path));
  const at = parts.findIndex((part) => classes.includes(part));
  const method = parts.slice(at + 1).join('::');
  return {
    files: tests.filter(({ path }) => basename(path) === `${parts[at]}.java`),
    only: method ? [method] : undefined,
  };
}
