import type { Location } from '../model/location.js';
import type { CaseResult, Result, StepResult } from '../model/result.js';
import { listOf, oneLine, shellQuote } from '../support/text.js';
import type { Problem } from './problems.js';

export interface RenderOptions {
  /** Colour the text format for a terminal. */
  colour?: boolean;
  /** Show every cause of failure, with its whole dialogue. */
  verbose?: boolean;
  /** Show the details of hidden cases. */
  showHidden?: boolean;
  /** The command that made the result, to which `--step` and `--case` can be added. */
  command?: string;
  /** Where the submission lies in its repository, for annotations. */
  folder?: string;
}

const hiddenMessage = 'This case is hidden, so its details are not shown.';
export const messageFor = (item: CaseResult): string => item.message ?? hiddenMessage;
export const placeOf = ({ file, line }: Location): string => `${oneLine(file)}:${line}`;

export function rerunCommand(result: Result, { step, item }: Problem, { command }: RenderOptions): string {
  const name = /^[\w ,.:;'()/+-]*$/.test(item.name) ? `"${item.name}"` : shellQuote(item.name);
  return `${command ?? `stepgrade check ${shellQuote(result.assignment)}`} --step ${step.id} --case ${name}`;
}

export function waitsOn({ cases }: StepResult): string {
  const names = new Set(cases.flatMap((item) => (item.status === 'carried' ? (item.waitsOn ?? []) : [])));
  return names.size > 0 ? `waits on ${listOf([...names])}` : '';
}
