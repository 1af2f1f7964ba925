/** The packages for input that every program may use, whether or not the student ships them. */
import { tokenizer } from 'acorn';
import ownReadlineSync from 'readline-sync/lib/readline-sync.js?raw';
import { bytesOf, type FileEntry, overlay, textOf } from '../../core/model/file.js';
import { asset } from '../../host/system/package.js';
import { isSource } from './source/resolve.js';

const readlineSync = 'node_modules/readline-sync/lib/readline-sync.js';
const promptSync = 'node_modules/prompt-sync/index.js';

/** Whether some string in the code has the name. What cannot be read to its end may have. */
function spellsOut(code: string, name: string): boolean {
  if (!code.includes(name)) return false;
  try {
    const tokens = [...tokenizer(code, { ecmaVersion: 'latest' })];
    return tokens.some(({ start, end }) => code.slice(start, end).includes(name));
  } catch {
    return true;
  }
}

export function withInputPackages(files: FileEntry[], main: string): FileEntry[] {
  const texts = files.filter(({ path }) => path === main || isSource(path)).map(({ data }) => textOf(data));
  const changes: Record<string, Uint8Array> = {};
  const supply = (name: string, path: string, code: (shipped: string) => string): void => {
    const shipped = files.find((file) => file.path === path);
    if (!shipped && !texts.some((text) => spellsOut(text, name))) return;
    const folder = `node_modules/${name}/`;
    changes[path] = bytesOf(code(textOf(shipped?.data)));
    changes[`${folder}package.json`] = bytesOf(JSON.stringify({ name, main: path.slice(folder.length) }));
  };
  // On Windows the package opens the console in a way that the hook cannot see. The hook's /dev/tty is everywhere.
  supply('readline-sync', readlineSync, (shipped) =>
    (shipped || ownReadlineSync).replace("process.platform === 'win32'", 'false'),
  );
  supply('prompt-sync', promptSync, () => asset('languages/javascript', 'prompt-sync.js'));
  return overlay(files, changes);
}
