import type { Claim, Layout } from '../layout.js';

/** What an instructor or a cloning tool keeps beside the submissions. */
const paperwork = /^(\.[^/]*(\/.*)?|readme(\.\w+)?|index\.html|[^/]*\.(csv|tsv|xlsx?))$/is;

export function claimByName(path: string): Claim {
  if (paperwork.test(path)) return { students: [], path };
  const [, folder, rest = path] = /^([^/]+)\/(.*)$/s.exec(path) ?? [];
  const id = folder ?? path.replace(/(?<=.)(\.(py|[cm]?js|c|cpp|java|ipynb|tar))?\.\w+$/i, '');
  return { students: [{ id, name: id }], path: rest };
}

export const folders: Layout = { title: 'a file, folder or zip for each student', open: async () => claimByName };
