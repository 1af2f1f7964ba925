/** The shape of spec files. docs/specs.md says what each key means. */

import * as z from 'zod';
import { languages } from '../../languages/index.js';
import { ignorable } from '../model/assignment.js';
import { isInsidePath } from '../model/file.js';
import { memoryPolicies } from '../model/memory.js';
import type { Expected, Value } from '../model/value.js';
import { itemRuleSchema, ruleSchema } from '../rules/schema.js';
import { type Mark, valueMistake } from './values.js';

export const text = z.string();
const name = z.string().min(1, 'It must not be empty.');
const path = z.string().refine(isInsidePath, 'Give a path inside the folder, with forward slashes and no "..".');
const format = z.literal(
  1,
  'This stepgrade reads "format: 1", with no quotes around the number. A higher number needs a newer stepgrade.',
);
const whole = z.int().min(0);
const range = z.string().regex(/^-?\d+\.\.-?\d+$/, 'Give a range such as 1..6, or a list.');

const points = z.number().min(0).max(1e6).multipleOf(0.01);
export const id = z.string().regex(/^[\p{L}\d][\p{L}\d_.-]*$/u, 'Give a short id with no spaces, such as A or rules.');

const valueWith = <T>(marks: Mark[]): z.ZodType<T> =>
  z.unknown().superRefine((item, context) => {
    const message = valueMistake(item, marks);
    if (message) context.addIssue({ code: 'custom', message, input: item });
  }) as z.ZodType<T>;
const value = valueWith<Value>(['$tuple', '$set']);
const outcome = valueWith<Value>(['$tuple', '$set', '$object']);
const expected = valueWith<Expected>(['$tuple', '$set', '$object', '$oneOf', '$near']);

const matcher = z.union([
  name,
  z.strictObject({ pattern: name, means: text.optional() }),
  z.strictObject({ near: z.number(), within: z.number().min(0) }),
]);
const turn = z.strictObject({
  shows: z.array(matcher).optional().describe('Text or patterns that the turn must show.'),
  never: z.array(matcher).optional().describe('Text or patterns that it must not show.'),
  message: z.boolean().optional().describe('It must show more than the earlier prompt again, in any words.'),
  type: z
    .union([text, z.strictObject({ from: name, answer: text.optional(), means: text.optional() })])
    .optional()
    .describe('The line to type, or {eof} or {interrupt}.'),
  optional: z.boolean().optional().describe('The program need not make this read.'),
});
const pool = z.strictObject({
  from: z
    .union([range, z.array(text).min(1), z.strictObject({ file: path, skip: whole.optional() })])
    .describe('All that the program draws from.'),
  pick: z.array(text).optional().describe('The items that it gets, in turn.'),
});
const source: z.ZodType<RawSource> = z.lazy(() =>
  z.union([
    z.string().regex(/^-?\d+(\.\d+)?\.\.-?\d+(\.\d+)?$/, 'Give a range such as 1..6 or 0.0..2.5, or a list.'),
    z.array(value).min(1),
    z.strictObject({
      letters: name.optional().describe('Text of these letters.'),
      words: source.optional().describe('Text of words from this source.'),
      list: source.optional().describe('A list of items from this source.'),
      set: source.optional().describe('A set of items from this source.'),
      tuple: source.optional().describe('With "length", a tuple of items from this source.'),
      parts: z.array(source).min(1).optional().describe('A tuple with one part from each of these sources.'),
      map: source.optional().describe('A map with values from this source.'),
      keys: source.optional().describe("The source of a map's keys."),
      fields: z.record(z.string(), source).optional().describe('A map with these keys, each with its own source.'),
      from: source.optional().describe('A range or a list, to which "where" applies.'),
      length: z
        .string()
        .regex(/^-?\d+(\.\.-?\d+)?$/, 'Give a number, or a range such as 0..8.')
        .optional(),
      sorted: z.union([z.boolean(), z.literal('descending')], 'Give true, false or descending.').optional(),
      unique: z.boolean().optional().describe('No item comes twice.'),
      separator: name.optional().describe('What stands between words.'),
      where: name.optional().describe('A JavaScript expression over value, which must be true.'),
    }),
  ]),
);
const generate = z.strictObject({
  count: z.int().min(1).max(1000),
  values: z.record(z.string(), source).optional().describe('Variables for the call.'),
  where: name.optional().describe('A JavaScript expression over those variables, which must be true.'),
  compare: z.array(name).optional().describe('Generated collections that must agree afterwards, whatever is returned.'),
  inputs: z
    .array(z.strictObject({ when: text.optional(), from: source, once: z.boolean().optional() }))
    .optional()
    .describe('Rules for typed lines.'),
  maxInputs: z.int().min(1).max(1000).optional(),
  facts: z.array(name).optional().describe("Patterns whose matches must agree with the reference's."),
  accept: z.array(name).optional().describe("Text with marks, which replaces what it matches in the reference's."),
});

const tolerance = z.number().min(0).optional();
const defaults = z.strictObject({
  args: z.array(text).optional().describe('Command-line arguments.'),
  variables: z.record(z.string(), value).optional().describe('Top-level variables or constants.'),
  files: z
    .record(path, z.union([text, z.null(), z.strictObject({ path })]))
    .optional()
    .describe('By path: text, a file of the assignment, or null to remove it.'),
  now: text.optional().describe('What the clock says at the start, such as 2031-03-04T12:00:00.'),
  ignore: z.array(z.enum(ignorable)).optional().describe('What does not count in the output.'),
  tokens: z
    .union([z.boolean(), z.strictObject({ within: tolerance, relative: tolerance, spacing: z.boolean().optional() })])
    .optional()
    .describe('Compares the transcript token by token, in any spacing, and its numbers within a tolerance.'),
});
const checks = {
  returns: expected.optional().describe('The value of the last statement.'),
  raises: z
    .union([name, z.strictObject({ error: name, message: text.optional() })])
    .optional()
    .describe('The class of exception that the last statement throws.'),
  after: z.record(z.string(), expected).optional().describe('Values afterwards, by name.'),
};
const fileAfter = z.union([text, z.strictObject({ equals: path }), z.strictObject({ exists: z.boolean() })]);
const property = z.strictObject({
  test: name.describe('A JavaScript expression over value and output.'),
  means: name.describe('What it asks for, in words for students.'),
});
export const runSchema = defaults.extend({
  call: text.optional().describe('Statements, one a line. Without it the whole program runs.'),
  code: name.optional().describe('In place of "call": statements in the language of the program.'),
  stages: z
    .array(z.strictObject({ call: text, ...checks }))
    .min(1)
    .optional()
    .describe('Calls with checks between them.'),
  stdin: z
    .union([text, z.strictObject({ path }), z.strictObject({ exactly: text })])
    .optional()
    .describe('Lines to read, or the bytes of a file or of a text, and then the end of input.'),
  draws: z.array(pool).optional().describe('What chance gives.'),
  inputs: z.array(text).optional().describe('Lines to type, from which "stepgrade record" makes the transcript.'),
  transcript: z
    .union([text, z.strictObject({ path })])
    .optional()
    .describe('The exact dialogue, with typed lines in << >>, or a file that holds all that is printed.'),
  turns: z.array(turn).optional().describe('The dialogue when wording is free.'),
  ending: z.enum(['ends', 'returns', 'waits', 'any']).optional(),
  exit: z
    .union([whole.max(255), z.literal('nonzero')])
    .optional()
    .describe('The exit status.'),
  stderr: text.optional().describe('Standard error, with the marks of a transcript.'),
  ...checks,
  holds: z
    .union([property, z.array(property).min(1)])
    .optional()
    .describe('What must be true of the value or the output.'),
  outcomes: z.array(outcome).min(1).max(200).optional().describe('Every value that the call must be able to return.'),
  calls: z.record(z.string(), whole).optional().describe('How many times each function is called.'),
  closesFiles: z.boolean().optional(),
  filesAfter: z.record(path, fileAfter).optional().describe('What each file is afterwards, by path.'),
});
const caseSchema = runSchema.extend({
  name,
  hint: text.optional().describe('Your advice, shown when it fails.'),
  hidden: z.boolean().optional().describe('Students see only the name and the verdict.'),
  suggested: z.boolean().optional().describe('"stepgrade suggest" wrote it, and does not take it for an example.'),
  weight: z.number().min(0).max(1e6).optional().describe("Its share of the step's points, against the other cases'."),
  tests: z
    .strictObject({
      correct: path.optional(),
      faulty: z.array(path).min(1, 'Give at least one faulty version.').optional(),
    })
    .refine(({ correct, faulty }) => correct !== undefined || !faulty, 'With "faulty", give a "correct" version too.')
    .optional()
    .describe("Folders with the versions that the student's own tests are run against."),
  runs: z.array(runSchema).min(1).optional().describe('Several runs that share files.'),
  generate: generate.optional().describe('Cases made from a seed and answered by the reference.'),
  rule: ruleSchema.optional().describe('Judges the source.'),
});

const slipCost = points.optional().describe('The points that each distinct slip of wording costs.');

const oneOrMore = <T extends z.ZodType>(item: T) => z.union([item, z.array(item).min(1, 'Give at least one.')]);
const suiteKeys = {
  suite: oneOrMore(path).optional().describe('In place of "cases": test files, of which each test is a case.'),
  support: z
    .union([path, z.array(path)])
    .optional()
    .describe('Files and folders that the tests need, but do not name.'),
  only: oneOrMore(name).optional().describe('The tests that belong to this step.'),
  hidden: z
    .union([z.boolean(), oneOrMore(name)])
    .optional()
    .describe('The tests of which students see only the verdict.'),
};

export const itemPoints = z.number().min(-1e6).max(1e6).multipleOf(0.01, 'Give at most two decimals.');
const rubricItem = z.strictObject({
  id,
  text: name.describe('What markers and students read.'),
  points: itemPoints.describe("What it adds to the step's points, such as -3."),
  rule: itemRuleSchema.optional().describe('A rule that suggests it to the marker.'),
});

export const stepSchema = z.strictObject({
  format,
  step: id,
  title: name,
  points: points.optional(),
  slipCost,
  allOrNothing: z.boolean().optional().describe('One failed case costs all the points.'),
  program: name.optional().describe('The name of the program that it grades.'),
  defaults: defaults.optional(),
  cases: z.array(caseSchema).min(1, 'A step needs at least one case.').optional(),
  ...suiteKeys,
  rubric: z.array(rubricItem).optional().describe('In place of "cases": the items with which a person marks it.'),
});

const program = z.strictObject({
  name: id.optional().describe('What steps call it, where there are several programs.'),
  language: z.enum(Object.keys(languages)),
  main: path.describe('The file with the entry point, or the Makefile.'),
  files: z.array(path).optional().describe('Other files that must be handed in.'),
  build: name.optional().describe('A shell command.'),
  run: name.optional().describe('A shell command.'),
});
export const assignmentSchema = z.strictObject({
  format,
  title: name,
  programs: z.array(program).min(1),
  reference: z.strictObject({ module: path.optional(), solution: path.optional() }).optional(),
  starter: path.optional(),
  provided: path.optional().describe('A folder of files that are laid over each submission.'),
  slipCost,
  play: z.strictObject({ args: z.array(text).optional(), files: name.optional() }).optional(),
  followThrough: z.boolean().optional(),
  fixedSeed: z.boolean().optional(),
  memory: z.enum(memoryPolicies).optional().describe('For C and C++: which memory errors cost points.'),
  limits: z
    .strictObject({
      cpuSeconds: z.number().min(0.1).max(600).optional(),
      memoryMiB: z.int().min(32).max(65_536).optional(),
      outputKiB: z.int().min(1).max(16_384).optional(),
    })
    .optional(),
  defaults: defaults.optional(),
});

export type RawCase = z.infer<typeof caseSchema>;
export type RawStep = z.infer<typeof stepSchema>;
export type RawRun = z.infer<typeof runSchema>;
export type RawDefaults = z.infer<typeof defaults>;
export type RawAssignment = z.infer<typeof assignmentSchema>;
export type RawSource = string | Value[] | RawForm;

/** A source that is written with keys. */
export type RawForm = {
  [Key in 'words' | 'list' | 'set' | 'tuple' | 'map' | 'keys' | 'from']?: RawSource | undefined;
} & { [Key in 'letters' | 'length' | 'separator' | 'where']?: string | undefined } & {
  parts?: RawSource[] | undefined;
  fields?: Record<string, RawSource> | undefined;
  sorted?: boolean | 'descending' | undefined;
  unique?: boolean | undefined;
};

/** For editors. Where text is wanted, an unquoted number or `true` is text too. */
export function jsonSchemas(): Record<string, unknown> {
  const convert = (schema: z.ZodType): unknown =>
    z.toJSONSchema(schema, {
      target: 'draft-7',
      override: ({ jsonSchema }) => {
        if (jsonSchema.type === 'string' && !jsonSchema.enum && !jsonSchema.const) {
          Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
        }
        jsonSchema.propertyNames = undefined;
        if (jsonSchema.multipleOf) jsonSchema.multipleOf = undefined;
      },
    });
  return { 'assignment.schema.json': convert(assignmentSchema), 'step.schema.json': convert(stepSchema) };
}
