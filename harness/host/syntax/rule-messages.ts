import type { FileEntry } from '../../core/model/file.js';
import type { Remark } from '../../core/model/result.js';
import type { Rule } from '../../core/rules/schema.js';

/** What the process that judges rules is asked. It answers with an outcome for each rule, in the order of the questions. */
export interface RuleQuestion {
  language: string;
  sources: FileEntry[];
  starter: FileEntry[];
  rules: Rule[];
}

export type RuleOutcome = { remarks: Remark[] } | { problem: string; isUsage: boolean };
