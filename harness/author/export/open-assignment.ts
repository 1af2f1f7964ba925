/** The assignment as students get it, in a bundle or in a page. */
import type { Grader } from '../../core/grade/grader.js';
import { shareOf } from '../../core/grade/score.js';
import { seedsIn } from '../../core/grade/variants/same-seed.js';
import {
  type Assignment,
  automaticSteps,
  type Case,
  type RuleCase,
  type RunCase,
  runCases,
  type Script,
  type Step,
} from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { bounded } from './bounded-property.js';

type OpenCase = RunCase | RuleCase;

/** A `tests` case needs the correct and the faulty versions, which students must not read. */
const isOpen = (item: Case): item is OpenCase => !item.hidden && !('tests' in item);

/**
 * It is made field by field from the loaded cases, so that no comment, anchor, stray file or path of the author's
 * machine gets in. With no reference to ask, generated cases are written out. `leftOut` are further cases to drop.
 */
export async function openAssignment(
  grader: Grader,
  withReference: boolean,
  leftOut: Case[] = [],
): Promise<Assignment> {
  const { name, title, programs, play, followThrough, memory, limits, steps: all } = grader.assignment;
  const steps = await Promise.all(
    all.flatMap((step): Promise<Step> | [] => {
      // The items are for markers, and may say what a good answer is.
      if (step.rubric) return Promise.resolve({ ...step, file: '', rubric: [] });
      const open = step.cases.filter(isOpen).filter((item) => !leftOut.includes(item));
      return open.length > 0 ? openPart(step, open, grader, withReference) : [];
    }),
  );
  if (automaticSteps({ steps }).length === 0)
    throw new UsageError(
      `${automaticSteps(grader.assignment).length > 0 ? 'Every case is hidden, or runs their tests' : 'Every step is marked by hand'}, so students would have nothing to check.`,
    );
  return {
    ...{ name, title, followThrough, memory, limits, steps, folder: '', play: { args: play.args } },
    hadReference: grader.assignment.reference && true,
    fixedSeed: await allowsFixedSeed(grader),
    programs: programs.filter((form) => automaticSteps({ steps }).some(({ program }) => program === form.name)),
  };
}

/** Students have no reference to ask, so they are told what it would say. */
async function allowsFixedSeed(grader: Grader): Promise<true | undefined> {
  const { fixedSeed, reference, steps } = grader.assignment;
  if (fixedSeed) return true;
  for (const step of reference ? steps : [])
    if (await seedsIn(grader.referenceOf(step.program), runCases(step).filter(isOpen))) return true;
  return undefined;
}

const withBoundedProperties = (script: Script): Script =>
  script.holds ? { ...script, holds: script.holds.map(({ test, means }) => ({ test: bounded(test), means })) } : script;

async function openPart(step: Step, open: OpenCase[], grader: Grader, withReference: boolean): Promise<Step> {
  const writtenOut = async (item: OpenCase): Promise<OpenCase> => {
    if ('rule' in item) return item;
    if (!item.generate || withReference) return { ...item, scripts: item.scripts.map(withBoundedProperties) };
    const { examples } = await grader.referenceOf(step.program).examplesOf(item, item.generate);
    return { ...item, generate: undefined, scripts: examples.map(({ script }) => script) };
  };
  const { id, title, slipCost, allOrNothing, program } = step;
  return {
    id,
    title,
    slipCost,
    allOrNothing,
    program,
    file: '',
    points: shareOf(step, open),
    cases: await Promise.all(open.map(writtenOut)),
  };
}
