/** A draft as the files of an assignment. */
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { toYaml } from '../../core/spec/write.js';
import { schemaLine } from '../record/add-case.js';
import type { Draft, DraftStep } from './draft.js';
import { idOf } from './reading/programs.js';

/** A, B, and after Z come AA and AB. */
export const stepLetters = (index: number): string =>
  (index < 26 ? '' : stepLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

const cents = (points: number): number => Math.round(points * 100) / 100;

function stepData({ title, points, cases, suite, only, ...rest }: DraftStep, index: number, draft: Draft): object {
  const total = cases?.reduce((sum, { weight = 1 }) => sum + weight, 0);
  const isEven = cases?.every(({ weight }) => weight === cases[0]?.weight);
  const worth = points === 'one for each test' ? 1 : (points ?? total);
  // Doctests are read from the course's copy of the student's file.
  const placeOf = (path: string): string => {
    const folder = (['starter', 'solution'] as const).find((name) => draft[name]?.some((file) => file.path === path));
    return folder && !draft.files?.some((file) => file.path === path) ? `${folder}/${path}` : path;
  };
  const oneOrMore = (items?: string[]): string | string[] | undefined => (items?.length === 1 ? items[0] : items);
  return {
    ...{ format: 1, step: stepLetters(index), title, points: worth === undefined ? undefined : cents(worth) },
    ...rest,
    suite: oneOrMore(suite?.map(placeOf)),
    only: oneOrMore(only),
    cases: cases?.map((item) => (isEven ? { ...item, weight: undefined } : item)),
  };
}

/** Such a file would be taken for a part of the assignment. */
export const isReserved = ({ path }: FileEntry): boolean =>
  /^([^/]+\.ya?ml$|(starter|solution|provided)(\/|$)|handout\.md$|not-imported\.txt$)/i.test(path);

export function filesOf(draft: Draft, title: string): FileEntry[] {
  const { programs, steps, files = [], provided = [], starter = [], solution = [], handout, limits = {} } = draft;
  const head = {
    format: 1,
    title,
    programs: programs.map((program) => ({ ...program, files: program.files.length > 0 ? program.files : undefined })),
    reference: solution.length > 0 ? { solution: 'solution' } : undefined,
    starter: starter.length > 0 ? 'starter' : undefined,
    provided: provided.length > 0 ? 'provided' : undefined,
    // The other graders do not look for memory errors, and a move must change no score.
    memory: programs.some(({ language }) => language === 'c' || language === 'cpp') ? 'advice' : undefined,
    limits: Object.values(limits).some(Boolean) ? limits : undefined,
  };
  const number = (index: number): string => String(index + 1).padStart(2, '0');
  return [
    textFile('assignment.yaml', schemaLine('assignment') + toYaml(head)),
    ...steps.map((step, index) =>
      textFile(
        `${number(index)}-${idOf(step.title) || 'step'}.yaml`,
        schemaLine('step') + toYaml(stepData(step, index, draft)),
      ),
    ),
    ...files,
    ...under('provided', provided),
    ...under('starter', starter),
    ...under('solution', solution),
    ...(handout ? [textFile('handout.md', handout)] : []),
  ];
}
