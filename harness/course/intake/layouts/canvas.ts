import type { Claim, Layout } from '../layout.js';

const anonymous =
  /^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z\d]+)_(?:\d+_(?<file>.+)|(?<entry>(?:text|link)\.html))$/s;
const named =
  /^(?<name>[^\s/.]*?)_(?<late>(?:LATE|late)_)?(?<id>\d+)_(?:\d+_(?<file>.+)|(?<entry>(?:text|link)\.html))$/s;

function claim(path: string): Claim | undefined {
  const { name = '', late, id, file, entry } = (anonymous.exec(path) ?? named.exec(path))?.groups ?? {};
  return id ? { students: [{ id, name, late: Boolean(late) }], path: file ?? entry ?? '' } : undefined;
}

export const canvas: Layout = { title: 'a Canvas download', open: async () => claim };
