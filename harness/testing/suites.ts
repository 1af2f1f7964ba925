import { join } from 'node:path';
import { stringify } from 'yaml';
import type { CaseResult } from '../core/model/result.js';
import { casesOf, gradeFiles } from './programs.js';
import { scratch } from './scratch.js';

type Files = Record<string, string>;

/** An assignment whose one step has these keys. It has a solution if some file lies in solution/. */
export function labWithSuite(program: object, step: object, files: Files): string {
  const hasSolution = Object.keys(files).some((path) => path.startsWith('solution/'));
  const settings = {
    programs: [program],
    limits: { cpuSeconds: 1 },
    ...(hasSolution && { reference: { solution: 'solution' } }),
  };
  const all = {
    'assignment.yaml': stringify({ format: 1, title: 'Lab', ...settings }),
    'a.yaml': stringify({ format: 1, step: 'A', title: 'All', ...step }),
    ...files,
  };
  return join(scratch(Object.fromEntries(Object.entries(all).map(([path, text]) => [`lab/${path}`, text]))), 'lab');
}

export async function resultsByName(lab: string, files: Files): Promise<Record<string, CaseResult>> {
  return Object.fromEntries(casesOf(await gradeFiles(lab, files)).map((item) => [item.name, item]));
}
