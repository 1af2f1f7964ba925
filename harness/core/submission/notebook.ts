/** A Jupyter notebook as one program, in which a line that we write heads each cell. */
import type { Location } from '../model/location.js';
import { decode } from '../support/decode.js';
import { asPython } from './ipython.js';

interface Cell {
  cell_type?: unknown;
  source?: unknown;
}

/** A file that begins with it gets IPython's names from the Python hook (notebook.py). */
const heading = '# %% Code cell ';

/** Undefined if the file is not a notebook. */
export function codeOfNotebook(data: Uint8Array): string | undefined {
  return cellsOf(decode(data))
    ?.filter((cell) => cell.cell_type === 'code')
    .map(({ source = '' }) => [source].flat().join('').replace(/\r\n?/g, '\n').trimEnd())
    .flatMap((code, index) => (code ? `${heading}${index + 1}\n${asPython(code)}\n` : []))
    .join('\n');
}

function cellsOf(text: string): Cell[] | undefined {
  try {
    const { cells, nbformat } = JSON.parse(text);
    return nbformat && Array.isArray(cells) ? cells.filter(Boolean) : undefined;
  } catch {
    return undefined;
  }
}

/** Where the last of these lines, which begin a file, lies in the notebook that the file was made of. */
export function cellOf(lines: string[]): Location['cell'] {
  if (!lines[0]?.startsWith(heading)) return undefined;
  const start = lines.findLastIndex((line) => line.startsWith(heading));
  return { number: Number(lines[start]?.slice(heading.length)), line: Math.max(1, lines.length - 1 - start) };
}
