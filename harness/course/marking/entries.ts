/**
 * The lines of a marker's file. None is ever changed: a later one names those that it replaces. Markers may have other
 * releases, and an unknown key is passed over, so whatever would change a score needs a new `kind`.
 */
import * as z from 'zod';
import { itemPoints } from '../../core/spec/schema.js';
import { UsageError } from '../../core/support/errors.js';

const line = z.object({ file: z.string(), line: z.int().min(1) });
const comment = z.object({
  text: z.string(),
  item: z.string().optional(),
  at: line.optional(),
  lost: line.optional(),
  code: z.string().optional(),
});
const entry = z.object({ id: z.string(), by: z.string(), time: z.string(), replaces: z.array(z.string()) });

export const entrySchema = z.discriminatedUnion('kind', [
  entry.extend({
    kind: z.literal('mark'),
    student: z.string(),
    step: z.string(),
    /** The digest of the files that the marker saw. */
    work: z.string(),
    items: z.array(z.string()),
    comments: z.array(comment),
  }),
  entry.extend({ kind: z.literal('removal') }),
  entry.extend({
    kind: z.literal('item'),
    step: z.string(),
    item: z.string(),
    /** It replaces only the fields that it has. */
    text: z.string().optional(),
    points: itemPoints.optional(),
    /** For an item of the spec: what that said, and how often it had changed each field. Its next change goes over this one. */
    spec: z
      .object({ text: z.string(), points: z.number(), revisions: z.object({ text: z.int(), points: z.int() }) })
      .optional(),
  }),
  entry.extend({
    kind: z.literal('itemRemoval'),
    step: z.string(),
    item: z.string(),
    /** The ids of the marks that it is taken off. */
    marks: z.array(z.string()),
  }),
  entry.extend({
    kind: z.literal('shares'),
    markers: z.array(z.string()),
    hideNames: z.boolean(),
    /** Each student with their marker. */
    students: z.array(z.tuple([z.string(), z.string()])),
  }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function markerName(typed: string): string {
  const name = typed.normalize().trim();
  if (!/^[^\p{C},]{1,60}$/u.test(name))
    throw new UsageError("A marker's name needs 1 to 60 characters, on one line and with no comma.");
  return name;
}
