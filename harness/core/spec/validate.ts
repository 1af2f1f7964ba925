import type * as z from 'zod';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { listOf, oneLine } from '../support/text.js';
import type { Path, YamlFile } from './yaml-file.js';

type Issue = z.core.$ZodIssue;

const kinds: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'keys with values',
  record: 'keys with values',
};

/** The file's data, or an error that names each mistake by file, line and key. */
export function validate<T>(schema: z.ZodType<T>, file: YamlFile): T {
  const parsed = schema.safeParse(file.data, {
    reportInput: true,
    // Only here is the object's schema at hand, which knows the keys that were meant.
    error: (issue) => (issue.code === 'unrecognized_keys' ? keysOf(issue.inst).join(' ') : undefined),
  });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.flatMap((issue) => narrowed(issue, []));
  // A wrong format or a misspelt key explains the other mistakes.
  const rank = ({ code, path }: Issue): number => (path[0] === 'format' ? 0 : code === 'unrecognized_keys' ? 1 : 2);
  const first = Math.min(...issues.map(rank));
  const shown = issues.filter((issue) => rank(issue) <= (first === 0 ? 1 : first)).slice(0, 8);
  throw new UsageError(shown.map((issue) => file.mistake(...describe(issue)).message).join('\n'));
}

/** The keys of an object's schema, or of a record's whose keys are listed. */
function keysOf(schema: unknown): string[] {
  const { shape, keyType } = schema as Partial<z.ZodObject & { keyType: z.ZodEnum }>;
  return shape ? Object.keys(shape) : (keyType?.options.map(String) ?? []);
}

/** Of a union's complaints, keeps those of the form that was evidently meant. */
function narrowed(issue: Issue, prefix: Path): Issue[] {
  const path = [...prefix, ...issue.path];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const fitting = issue.errors.filter(
    (list) => !list.some((item) => item.code === 'invalid_type' && item.path.length === 0),
  );
  const meant = fitting.find((list) => !list.some((item) => item.code === 'unrecognized_keys')) ?? fitting[0];
  return (meant ?? issue.errors[0] ?? []).flatMap((item) => narrowed(item, path));
}

function describe(issue: Issue): [Path, string] {
  const { path, input } = issue;
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const known = issue.message.split(' ');
    return [[...path, key], `There is no such key here.${didYouMean(key, known) || ` The keys are ${listOf(known)}.`}`];
  }
  if (input === undefined)
    return [path, path[0] === 'format' ? 'Begin the file with "format: 1".' : 'This key is missing.'];
  if (issue.code === 'invalid_type') {
    if (path.length === 0) return [path, 'The file must hold keys with values, beginning with "format: 1".'];
    const found =
      input === null
        ? 'nothing'
        : typeof input === 'object'
          ? kinds[Array.isArray(input) ? 'array' : 'object']?.split(',')[0]
          : oneLine(JSON.stringify(input));
    const advice =
      issue.expected === 'string' ? ` Quote text that is empty, holds ": " or starts with "[" or "{".` : '';
    return [path, `Expected ${kinds[issue.expected] ?? issue.expected}, but found ${found}.${advice}`];
  }
  if (issue.code === 'invalid_value' && path.at(-1) === 'exit')
    return [path, 'Give a number from 0 to 255, or "nonzero".'];
  if (issue.code === 'invalid_value' && path[0] !== 'format') {
    const choices = issue.values.map(String);
    return [
      path,
      `"${oneLine(String(input))}" is not one of ${listOf(choices, 'or')}.${didYouMean(String(input), choices)}`,
    ];
  }
  return [path, issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message];
}
