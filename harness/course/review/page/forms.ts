/** Each decision that the page offers, as what is fixed about it and what is still to be asked. */
import { plural } from '../../../core/support/text.js';
import type { CaseView, ClassView, DecisionView, Draft, Line, MistakeView, Proposal, StudentLine } from '../shapes.js';
import type { Problem } from './api.js';

export interface Field {
  key: string;
  label: string;
  example?: string;
  /** Each as its value and its label. */
  choices?: [string, string][];
  isOptional?: boolean;
  /** What is sent for it when it is left empty. */
  whenEmpty?: string | undefined;
}

export interface Form {
  title: string;
  about?: string;
  action: string;
  draft?: Draft;
  fields?: Field[];
  /** Gives the id of the decision to undo, which one that is still being saved lacks. */
  undo?: () => string | undefined;
}

export function proposalOf({ undo, fields = [] }: Form, draft: Draft): Proposal {
  if (undo) return { undo: undo() ?? '' };
  const filled = Object.entries(draft).filter(([, value]) => value?.trim());
  return { make: Object.fromEntries([...fields.map(({ key, whenEmpty }) => [key, whenEmpty]), ...filled]) };
}

/** Names the field at fault by its label. */
export function problemText({ fields }: Form, { field, message }: Problem): string {
  const label = fields?.find(({ key }) => key === field)?.label;
  return label ? `${label}: ${message}` : message;
}

const why: Field = { key: 'why', label: 'Reason, which students see', isOptional: true };
const example = '2031-03-04 23:59';

export const textOf = (line: Line = []): string => line.map(({ text }) => text).join('');

export function settleForm({ wording, cause, example: such, settle, steps, students }: MistakeView): Form {
  const who = plural(students.length, 'student');
  if (wording) {
    const about = `${who} printed “${textOf(wording.actual)}” for “${textOf(wording.expected)}”`;
    return { title: 'Accept this wording for everyone', about, action: 'Accept', draft: settle, fields: [why] };
  }
  const choices: [string, string][] = [['', 'Every step'], ...steps.map((id): [string, string] => [id, `Step ${id}`])];
  const where = steps.length > 1 ? [{ key: 'step', label: 'Where', choices, isOptional: true }] : [];
  return {
    title: 'Waive this mistake for everyone',
    about: [`${cause} (${who})`, such].filter(Boolean).join('\n'),
    action: 'Waive',
    draft: settle,
    fields: [...where, why],
  };
}

export const dropForm = ({ step, name }: CaseView): Form => ({
  title: 'Drop this case for everyone',
  about: `Step ${step}, “${name}”. The step's other cases will share its points.`,
  action: 'Drop',
  draft: { step, drop: name },
  fields: [why],
});

export const undoForm = ({ id, student, text }: DecisionView): Form => ({
  title: 'Undo this decision',
  about: student ? `${student}: ${text}` : text,
  action: 'Undo',
  undo: () => id,
});

export function studentForms(
  { id, stepScores, status, members = [] }: StudentLine,
  { steps }: ClassView,
): Record<'score' | 'change' | 'comment' | 'extend' | 'handedIn' | 'excuse', Form> {
  const each = members.map((one): [string, string] => [one.id, one.name || one.id]);
  const whom: Field[] =
    each.length > 0 ? [{ key: 'student', label: 'For', choices: [[id, 'The whole group'], ...each] }] : [];
  const form = (title: string, fields: Field[], draft: Draft = {}): Form => ({
    title,
    about: id,
    action: 'Save',
    draft: { student: id, ...draft },
    fields: [...fields, ...whom],
  });
  const parts = steps.map(({ id, title, points }, index): [string, string] => [
    id,
    `Step ${id}: ${title} (${stepScores[index] ?? 'none'} of ${points})`,
  ]);
  const step: Field = { key: 'step', label: 'Of', choices: [['', 'The whole assignment'], ...parts], isOptional: true };
  const isExcused = status === 'excused';
  return {
    score: form('Set a score', [{ key: 'score', label: 'Points' }, step, why]),
    change: form('Add or take points', [{ key: 'change', label: 'Points', example: '+2 or -1.5' }, step, why]),
    comment: form('Comment', [{ key: 'comment', label: 'For the feedback' }]),
    extend: form('Extend', [{ key: 'extend', label: 'Their due time', example }, why]),
    handedIn: form('Set the time', [{ key: 'handedIn', label: 'When the latest attempt came', example }, why]),
    excuse: form(isExcused ? 'End the excuse' : 'Excuse', [why], { excuse: String(!isExcused) }),
  };
}

export const attemptForm = (student: string, number: number): Form => ({
  title: `Count attempt ${number}`,
  about: student,
  action: 'Save',
  draft: { student, attempt: String(number) },
  fields: [why],
});

export const policyForm = ({ policy }: ClassView): Form => ({
  title: 'Late policy',
  action: 'Save',
  draft: policy,
  fields: [
    { key: 'due', label: 'Due', example },
    { key: 'grace', label: 'Grace period', example: '15m', isOptional: true, whenEmpty: policy.grace && 'none' },
    {
      key: 'perDay',
      label: 'Penalty for each day',
      example: '10%',
      isOptional: true,
      whenEmpty: policy.perDay && 'none',
    },
    { key: 'cap', label: 'At most', example: '50%', isOptional: true, whenEmpty: policy.cap && 'none' },
  ],
});

export function attemptsForm({ takesBest }: ClassView): Form {
  const attempts = takesBest ? 'latest' : 'best';
  return { title: `Count each student's ${attempts} attempt`, action: 'Save', draft: { attempts }, fields: [] };
}
