import type { Grader } from '../../core/grade/grader.js';
import { shareOf } from '../../core/grade/score.js';
import { seedsIn } from '../../core/grade/variants/same-seed.js';
import { type Case, type RuleCase, type RunCase, runCases, type Step } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { attachmentsOf, runData, toYaml } from '../../core/spec/write.js';
import { UsageError } from '../../core/support/errors.js';

type OpenCase = RunCase | RuleCase;
type OpenStep = Omit<Step, 'cases'> & { cases: OpenCase[] };

/** A `tests` case needs the correct and the faulty versions, which students must not read. */
const isOpen = (item: Case): item is OpenCase => !item.hidden && !('tests' in item);

/**
 * The assignment's folder as students get it. The specs are written anew from the loaded cases, so that no comment,
 * anchor or stray file can give a hidden case or the solution away.
 */
export async function studentSpecs(grader: Grader): Promise<FileEntry[]> {
  const { title, programs, memory, limits } = grader.assignment;
  const { starter, provided } = grader.files;
  const steps = await openSteps(grader, false);
  const head = {
    format: 1,
    title,
    programs: programs.filter(({ name }) => steps.some(({ program }) => program === name)),
    memory,
    limits,
    fixedSeed: await allowsFixedSeed(grader),
    starter: starter.length > 0 ? 'starter' : undefined,
    provided: provided.length > 0 ? 'provided' : undefined,
  };
  const scripts = steps.flatMap(({ cases }) => cases).flatMap((item) => ('scripts' in item ? item.scripts : []));
  return [
    textFile('assignment.yaml', toYaml(head)),
    ...steps.map((step, index) => textFile(`${index + 1}.yaml`, toYaml(stepData(step)))),
    ...attachmentsOf(scripts),
    ...under('starter', starter),
    ...under('provided', provided),
  ];
}

/** Students have no reference to ask, so they are told what it would say. */
export async function allowsFixedSeed(grader: Grader): Promise<true | undefined> {
  const { fixedSeed, reference, steps } = grader.assignment;
  if (fixedSeed) return true;
  for (const step of reference ? steps : [])
    if (await seedsIn(grader.referenceOf(step.program), runCases(step).filter(isOpen))) return true;
  return undefined;
}

/** The steps without what students must not see. With no reference to ask, generated cases are written out. */
export async function openSteps(grader: Grader, withReference: boolean): Promise<OpenStep[]> {
  const steps = await Promise.all(
    grader.assignment.steps
      .filter(({ cases }) => cases.some(isOpen))
      .map((step) => openPart(step, grader, withReference)),
  );
  if (steps.length === 0)
    throw new UsageError('Every case is hidden, or runs their tests, so students would have nothing to check.');
  return steps;
}

async function openPart(step: Step, grader: Grader, withReference: boolean): Promise<OpenStep> {
  const writtenOut = async (item: OpenCase): Promise<OpenCase> => {
    if ('rule' in item || !item.generate || withReference) return item;
    const { examples } = await grader.referenceOf(step.program).examplesOf(item, item.generate);
    return { ...item, generate: undefined, scripts: examples.map(({ script }) => script) };
  };
  const open = step.cases.filter(isOpen);
  return { ...step, points: shareOf(step, open), cases: await Promise.all(open.map(writtenOut)) };
}

function stepData({ id, title, points, slipCost, program, cases }: OpenStep): object {
  // A spec needs a weight above 0. Without one, the step is left with no points to share.
  const isWeighted = cases.some(({ weight }) => weight > 0);
  const caseData = (item: OpenCase): object => {
    const head = {
      name: item.name,
      hint: item.hint,
      weight: isWeighted && item.weight !== 1 ? item.weight : undefined,
    };
    if ('rule' in item) return { ...head, rule: item.rule };
    const runs = item.scripts.map(runData);
    return { ...head, ...(runs.length > 1 ? { runs } : runs[0]) };
  };
  return { format: 1, step: id, title, points, slipCost, program, cases: cases.map(caseData) };
}
