/** A unit's table of lines, in DWARF 2 to 4. */
import { Cursor } from './cursor.js';

/** The code from `start` up to `end` comes from this line. */
export interface LineRange {
  start: number;
  end: number;
  file: number;
  line: number;
}

export interface LineTable {
  /** Counted from 1. */
  paths: string[];
  ranges: LineRange[];
}

function pathsIn(cursor: Cursor): string[] {
  const [folders, paths] = [['.'], ['']];
  for (let folder = cursor.text(); folder; folder = cursor.text()) folders.push(folder);
  for (let name = cursor.text(); name; name = cursor.text()) {
    const [folder = 0] = [cursor.varying(), cursor.varying(), cursor.varying()];
    paths.push(name.startsWith('/') ? name : `${folders[folder]}/${name}`);
  }
  return paths;
}

const op = { extended: 0, copy: 1, advance: 2, line: 3, file: 4, leap: 8, fixed: 9 };
const extended = { end: 1, address: 2 };

export function lineTableAt(section: Uint8Array, offset: number): LineTable {
  const outer = new Cursor(section, offset);
  const cursor = new Cursor(outer.bytes(outer.unsigned(4)));
  const version = cursor.unsigned(2);
  if (version > 4) return { paths: [], ranges: [] };
  const programStart = 6 + cursor.unsigned(4);
  const step = cursor.unsigned(1);
  cursor.at += version === 4 ? 2 : 1;
  const [lineBase, lineSpan, firstSpecial] = [(cursor.unsigned(1) << 24) >> 24, cursor.unsigned(1), cursor.unsigned(1)];
  const operandCounts = cursor.bytes(firstSpecial - 1);
  const table: LineTable = { paths: pathsIn(cursor), ranges: [] };

  let [address, file, line] = [0, 1, 1];
  let open: LineRange | undefined;
  const addRow = (): void => {
    if (open && address > open.start) table.ranges.push({ ...open, end: address });
    open = { start: address, end: address, file, line };
  };
  for (cursor.at = programStart; cursor.at < cursor.data.length; ) {
    const code = cursor.unsigned(1);
    if (code >= firstSpecial) {
      address += step * Math.floor((code - firstSpecial) / lineSpan);
      line += lineBase + ((code - firstSpecial) % lineSpan);
      addRow();
    } else if (code === op.extended) {
      const rest = new Cursor(cursor.bytes(cursor.varying()));
      const kind = rest.unsigned(1);
      if (kind === extended.address) address = rest.unsigned(8);
      if (kind !== extended.end) continue;
      addRow();
      [address, file, line, open] = [0, 1, 1, undefined];
    } else if (code === op.copy) addRow();
    else if (code === op.advance) address += step * cursor.varying();
    else if (code === op.line) line += cursor.varying(true);
    else if (code === op.file) file = cursor.varying();
    else if (code === op.leap) address += step * Math.floor((255 - firstSpecial) / lineSpan);
    else if (code === op.fixed) address += cursor.unsigned(2);
    else for (let left = operandCounts[code - 1] ?? 0; left > 0; left--) cursor.varying();
  }
  return table;
}
