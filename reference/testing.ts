import type { Io } from './seam.js';

export interface Table extends Io {
  /** The dialogue so far, typed lines in place. */
  screen: string;
  files: Record<string, string>;
}

/** A seam for tests, with its lines, draws and files given. It throws when the lines run out. */
export function table(lines: string[] = [], draws: number[] = [], files: Record<string, string> = {}): Table {
  const [toType, toDraw] = [[...lines], [...draws]];
  const io: Table = {
    screen: '',
    files,
    print(text) {
      io.screen += text;
    },
    async ask(prompt = '') {
      const line = toType.shift();
      if (line === undefined) throw new Error(`No line is left for: ${prompt}`);
      io.print(`${prompt}${line}\n`);
      return line;
    },
    printError: () => {},
    now: () => new Date(0),
    draw: () => toDraw.shift() ?? 0,
    readFile(path) {
      const text = files[path];
      if (text === undefined) throw Object.assign(new Error(path), { code: 'ENOENT' });
      return text;
    },
    writeFile(path, text) {
      files[path] = text;
    },
  };
  return io;
}
