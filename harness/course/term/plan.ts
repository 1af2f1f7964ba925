/** course.yaml: which grade folders make up a course, and how they count. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod';
import { validate } from '../../core/spec/validate.js';
import { type Path, YamlFile } from '../../core/spec/yaml-file.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { contentsOf } from '../folder/disk.js';

/** `YamlFile` gives most values as they were written, and a weight as YAML reads it. */
const numberLike = (pattern: RegExp, advice: string): z.ZodType<number> =>
  z
    .union([z.number(), z.string()])
    .transform((value) => Number(pattern.exec(String(value))?.[1]))
    .refine(Number.isFinite, advice);
const count = (example: number): z.ZodType<number> =>
  numberLike(/^(\d{1,4})$/, `Give a whole number, such as ${example}.`);
const share = (example: number): z.ZodType<number> =>
  numberLike(/^(\d+(?:\.\d+)?) ?%?$/, `Give a number that is not negative, such as ${example}.`);
const text = z.string().trim().min(1, 'This is empty.');

const schema = z.strictObject({
  format: z.literal(1, 'This stepgrade reads "format: 1".'),
  title: text,
  roster: text.optional(),
  gradebook: text.optional(),
  lateDays: count(3).default(0),
  warnBelow: share(60).default(60),
  groups: z
    .array(
      z.strictObject({
        name: text,
        weight: share(40),
        dropLowest: count(1).default(0),
        grades: z.array(text),
      }),
    )
    .min(1, 'Give at least one group.'),
  columns: z.record(z.string(), text).default({}),
  outOf: share(100).optional(),
  ids: z.record(z.string(), text).default({}),
});

export interface Group {
  name: string;
  weight: number;
  dropLowest: number;
}

/** A grade folder, as course.yaml names it. */
export interface Entry {
  name: string;
  path: string;
  group: Group;
  /** Its place in course.yaml. */
  at: Path;
}

export interface Plan extends Omit<z.infer<typeof schema>, 'groups'> {
  folder: string;
  file: YamlFile;
  groups: Group[];
  entries: Entry[];
}

/** One name for a folder, however it is reached. */
export const placeOf = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

export const pathIn = (folder: string, name: string): string => (isAbsolute(name) ? name : join(folder, name));

export function readPlan(folder: string): Plan {
  const path = join(folder, 'course.yaml');
  const data = contentsOf(path);
  if (!data)
    throw new UsageError(
      statSync(folder, { throwIfNoEntry: false })?.isFile()
        ? `${folder} is a file. Give the folder that holds course.yaml.`
        : `There is no ${path}. It names the course's grade folders: "stepgrade course --help" has an example.`,
    );
  const file = new YamlFile({ path, shownAs: path, data });
  const parsed = validate(schema, file);
  const entries = parsed.groups.flatMap((group, number) =>
    group.grades.map((written, index): Entry => {
      const name = written.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)\/+$/g, '');
      return { name, path: pathIn(folder, name), group, at: ['groups', number, 'grades', index] };
    }),
  );
  const plan = { ...parsed, folder, file, entries };
  const mistakes = [...mistakesIn(plan)].map(([at, message]) => file.mistake(at, message).message);
  if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'));
  return plan;
}

function* mistakesIn({ folder, groups, entries, columns }: Plan): Generator<[Path, string]> {
  for (const [index, { name }] of groups.entries())
    if (groups.findIndex((other) => other.name === name) < index)
      yield [['groups', index, 'name'], `Another group is named "${name}" too.`];
  if (groups.every(({ weight }) => weight === 0)) yield [['groups'], 'Every weight is 0, so there can be no total.'];
  if (entries.length === 0) yield [['groups', 0, 'grades'], 'Name at least one grade folder.'];
  const seen = new Set<string>();
  for (const { path, name, at } of entries) {
    const place = placeOf(path);
    if (seen.has(place)) yield [at, `The folder ${name} is named twice, and would count twice.`];
    if (place === placeOf(folder)) yield [at, 'Keep course.yaml outside the grade folders, such as one level up.'];
    seen.add(place);
  }
  const names = entries.map(({ name }) => name);
  for (const name of Object.keys(columns).filter((key) => !names.includes(key)))
    yield [['columns', name], `No group has this grade folder.${didYouMean(name, names)}`];
}

/** Does `work`, and puts a line of course.yaml before what goes wrong in it. */
export async function atLine<T>({ file }: Plan, at: Path, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UsageError ? file.mistake(at, error.message) : error;
  }
}
