import { median } from '../../../core/support/lists.js';
import type { Claim, Layout } from '../layout.js';

const ending = String.raw`(?:(?<attachment>[1-9]\d*)_(?<file>.+)|(?<entry>(?:text|link)\.html))$`;
const named = (name: string): RegExp =>
  new RegExp(String.raw`^(?<name>${name})_(?<late>(?:LATE|late)_)?(?<id>\d+)_${ending}`, 's');
const anonymous = new RegExp(String.raw`^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z\d]+)_${ending}`, 's');
const plain = named(String.raw`[^\s/.]*?`);
const numbered = named(String.raw`[^\s/.]*?_\d+`);

type Reading = Partial<Record<'name' | 'late' | 'id' | 'attachment' | 'file' | 'entry', string>>;

/** Of three numbers in a row, the first may end a group's name, or the last begin the file's. */
function readingsOf(path: string): Reading[] {
  const first: Reading | undefined = (anonymous.exec(path) ?? plain.exec(path))?.groups;
  const second: Reading | undefined = numbered.exec(path)?.groups;
  if (!first) return [];
  return second?.name === `${first.name}_${first.id}` && !first.late && !second.entry ? [first, second] : [first];
}

export const canvas: Layout = {
  title: 'a Canvas download',
  async open(entries) {
    const clear = entries.map(({ path }) => readingsOf(path)).flatMap((all) => (all.length === 1 ? all : []));
    const usual = median(clear.flatMap(({ attachment }) => (attachment ? [Number(attachment)] : [])));
    const oddness = ({ attachment }: Reading): number => Math.abs(Math.log(Number(attachment) / usual));
    // Canvas numbers files as they arrive, so one assignment's are close. Failing that, a small number is a group's.
    const isGroup = (first: Reading, second: Reading): boolean =>
      usual
        ? oddness(second) < oddness(first) && Number(first.id) < Number(second.id) && oddness(first) > 0.1
        : Number(first.id) < 100;
    return (path): Claim | undefined => {
      const [first, second] = readingsOf(path);
      const {
        name = '',
        late,
        id,
        attachment,
        file,
        entry,
      } = (first && second && isGroup(first, second) ? second : first) ?? {};
      if (!id) return undefined;
      const kind = anonymous.test(path) ? 'anonymous' : 'canvas';
      return { students: [{ id, kind, name, late: Boolean(late) }], path: file ?? entry ?? '', serial: attachment };
    };
  },
};
