import { readFileSync, statSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { decode, encode, unreadableLine } from '../../core/support/decode.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import type { PackedFile } from '../folder/sealed.js';

export interface SheetRow {
  cells: string[];
  line: number;
  /** Where it begins in the sheet's text. */
  offset: number;
}

export interface Cell {
  row: SheetRow;
  column: number;
  value: string;
}

const largest = 64 * 2 ** 20;

/** In the form in which a grade folder keeps it, so that it need be given only once. */
export function readSheetFile(path: string): PackedFile {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UsageError(`${path} is not a file. Give the path of a CSV file.`);
  if (stats.size > largest) throw new UsageError(`${path} is larger than 64 MiB, which is the limit.`);
  return { path, data: readFileSync(path, 'base64') };
}

/** A heading without its case, spaces and symbols. */
export const keyOf = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** A CSV file as a spreadsheet saves it, which can be written back with single cells changed. */
export class Sheet {
  readonly headings: string[] = [];
  readonly rows: SheetRow[] = [];
  readonly separator: string = ',';
  private readonly bytes: Buffer;
  private readonly text: string;

  /** The header is the first row that `isHeader` accepts. `needs` tells the user what that takes. */
  constructor({ path: file, data }: PackedFile, isHeader: (keys: string[]) => boolean, needs: string) {
    this.bytes = Buffer.from(data, 'base64');
    if (/^(504b0304|d0cf11e0)/.test(this.bytes.toString('hex', 0, 4)))
      throw new UsageError(`${file} is a workbook. Save it as CSV.`);
    const line = unreadableLine(this.bytes);
    if (line)
      throw new UsageError(`${file}:${line}: this line is not saved as UTF-8. In Excel, save the file as "CSV UTF-8".`);
    this.text = decode(this.bytes);
    let problem = `${file} has no header row that stepgrade knows. ${needs}`;
    for (const separator of [',', ';', '\t', '|']) {
      const looksRight = this.text.split(/\r\n?|\n/, 50).some((line) => isHeader(line.split(separator).map(keyOf)));
      const isUsed = this.text.includes(separator) || !/[;\t|]/.test(this.text);
      if (!looksRight || !isUsed) continue;
      try {
        const rows = this.parse(separator);
        const header = rows.findIndex(({ cells }) => isHeader(cells.map(keyOf)));
        if (header < 0) continue;
        Object.assign(this, {
          separator,
          headings: rows[header]?.cells,
          rows: rows.slice(header + 1).filter(({ cells }) => cells.some((cell) => /[\p{L}\p{N}]/u.test(cell))),
        });
        return;
      } catch (error) {
        problem = `${file} is not valid CSV: ${messageOf(error)}`;
      }
    }
    throw new UsageError(problem);
  }

  /** The columns with these keys, in the order of the keys. */
  columns(...keys: string[]): number[] {
    return keys
      .map((key) => this.headings.findIndex((heading) => keyOf(heading) === key))
      .filter((index) => index >= 0);
  }

  /** The file's own bytes, but for these cells. */
  withCells(cells: Cell[]): Uint8Array {
    const { separator, text } = this;
    const pattern = new RegExp(` *"(?:[^"]|"")*" *(?![^${separator}\\r\\n])|[^${separator}\\r\\n]*`, 'y');
    const byRow = groupBy(cells, ({ row }) => row);
    let [result, at] = ['', 0];
    for (const row of this.rows.filter((item) => byRow.has(item))) {
      const values = new Map(byRow.get(row)?.map(({ column, value }) => [column, value]));
      result += text.slice(at, row.offset);
      at = row.offset;
      for (let column = 0, last = Math.max(...values.keys()); column <= last; column++) {
        // A row may end before its last cells.
        if (column > 0 && text[at] === separator) at++;
        pattern.lastIndex = at;
        const [old = ''] = pattern.exec(text) ?? [];
        const value = values.get(column);
        const written =
          value === undefined ? old : old.startsWith('"') || value.includes(separator) ? `"${value}"` : value;
        result += (column > 0 ? separator : '') + written;
        at += old.length;
      }
    }
    return encode(result + text.slice(at), this.bytes);
  }

  private parse(delimiter: string): SheetRow[] {
    const data = Buffer.from(this.text);
    const options = {
      delimiter,
      info: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ['\r\n', '\n', '\r'],
    };
    let [bytes, offset] = [0, 0];
    return (parse(data, options) as unknown as { record: string[]; info: { bytes: number; lines: number } }[]).map(
      ({ record, info }) => {
        const row = {
          cells: record.map((text) => text.trim().replaceAll('\u00a0', ' ').normalize()),
          line: info.lines,
          offset,
        };
        offset += data.toString('utf8', bytes, info.bytes).length;
        bytes = info.bytes;
        return row;
      },
    );
  }
}
