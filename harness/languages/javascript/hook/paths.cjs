// Lets a program that was written on Windows read its files: by another case of letters, or with backslashes.
const fs = require('node:fs');
const { join, relative, resolve, sep } = require('node:path');
const { lineHere } = require('./stack.cjs');
const wire = require('./wire.cjs');

const { existsSync, readdirSync } = fs;
const folder = process.cwd();
const told = new Set();

/** @param {string} path that does not exist @returns {string | undefined} the one that Windows would take it for */
function asOnWindows(path) {
  const parts = relative(folder, resolve(path.replaceAll('\\', '/'))).split(sep);
  let found = folder;
  for (const part of parts) {
    const names = readdirSync(found).filter((name) => name.toLowerCase() === part.toLowerCase());
    if (names.length !== 1) return undefined;
    found = join(found, names[0]);
  }
  return found;
}

/** @param {unknown} path @returns {unknown} */
function mended(path) {
  if (typeof path !== 'string' || path === '' || path.includes('node_modules') || existsSync(path)) return path;
  try {
    const found = asOnWindows(path);
    if (!found) return path;
    const detail = relative(folder, found);
    if (!told.has(detail)) wire.send({ t: 'note', code: 'windows-path', detail, at: lineHere() });
    told.add(detail);
    return found;
  } catch {
    // A part of the path is a file, or cannot be read. The call itself will say so.
    return path;
  }
}

function install() {
  const readers = ['readFileSync', 'readFile', 'createReadStream', 'existsSync', 'openSync'];
  for (const [holder, name] of [...readers.map((name) => [fs, name]), [fs.promises, 'readFile']]) {
    holder[name] = new Proxy(holder[name], {
      apply(target, self, [path, ...rest]) {
        const writes = name === 'openSync' && !/^r/.test(rest[0] ?? 'r');
        return Reflect.apply(target, self, [writes ? path : mended(path), ...rest]);
      },
    });
  }
}

module.exports = { install };
