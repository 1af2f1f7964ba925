import type { Claim, Layout } from '../layout.js';

/** The prefix is a folder, with or without a last underscore, or else the start of the file's name. */
const pattern = /^(?<name>[^/]+?)(?:_(?<id>\d+))?_+assignsubmission_[a-z]+(?:_?\/|_)(?<rest>.*)$/s;

function claim(path: string): Claim | undefined {
  const { name, id = name, rest = '' } = pattern.exec(path)?.groups ?? {};
  return name && id ? { students: [{ id, kind: 'moodle', name }], path: rest } : undefined;
}

export const moodle: Layout = { title: 'a Moodle download', open: async () => claim };
