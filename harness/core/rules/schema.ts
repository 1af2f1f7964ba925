import * as z from 'zod';
import { languageOf, languages } from '../../languages/index.js';

const styleChecks = Object.values(languages).flatMap(({ styles = {} }) => Object.keys(styles));

const patterns = z.partialRecord(
  z.enum(Object.keys(languages).filter((id) => languageOf(id).grammar)),
  z.record(z.string(), z.unknown()),
);

const ruleKeys = z
  .strictObject({
    forbid: patterns.optional().describe('An ast-grep rule for each language. Nothing may match.'),
    require: patterns.optional().describe('An ast-grep rule for each language. Something must match.'),
    style: z.enum(styleChecks).optional().describe('A built-in check of style.'),
    message: z.string().optional().describe('What the student is told.'),
  })
  .refine(
    (rule) => [rule.forbid, rule.require, rule.style].filter(Boolean).length === 1,
    'Give one of "forbid", "require" and "style".',
  );

export const ruleSchema = ruleKeys.refine(
  (rule) => Boolean(rule.style || rule.message),
  'Say with "message" what the student is told.',
);

/** The rule of a rubric's item: the name of a check of style, or a whole rule. The item's text is its message. */
export const itemRuleSchema = z.union([z.string().pipe(z.enum(styleChecks)), ruleKeys]);

export type Rule = z.infer<typeof ruleSchema>;
