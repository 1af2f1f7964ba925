import { decode } from '../support/decode.js';

interface Cell {
  cell_type?: unknown;
  source?: unknown;
}

/** The code cells of a Jupyter notebook as one program. Undefined if the file is not a notebook. */
export function codeOfNotebook(data: Uint8Array): string | undefined {
  return cellsOf(decode(data).text)
    ?.filter((cell) => cell.cell_type === 'code')
    .map(({ source = '' }) => withoutCommands([source].flat().join('').trimEnd()))
    .filter(Boolean)
    .map((code) => `${code}\n`)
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

/** Lines such as `%matplotlib inline` and `!pip install` are for Jupyter, and become comments. */
function withoutCommands(cell: string): string {
  if (/^%%(?!time|capture|writefile|file)/.test(cell)) return cell.replace(/^/gm, '# ');
  const textOrCommand = /("""|''')[\s\S]*?\1|^(?:%%?|!)[a-z].*/gm;
  return cell.replace(textOrCommand, (found, quotes) => (quotes ? found : `# ${found}`));
}
