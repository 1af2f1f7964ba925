import * as z from 'zod';

export const ruleSchema = z.record(z.string(), z.unknown());
export type Rule = z.infer<typeof ruleSchema>;
