/** The class's mistakes in words, each in its own. */
import { narrowedTo } from '../../core/grade/signs.js';
import type { Aspect } from '../../core/model/finding.js';
import type { GradedFinding } from '../../core/model/graded.js';
import { groupBy } from '../../core/support/lists.js';
import { byName, listOf, plural } from '../../core/support/text.js';
import { findingInWords, type Seen } from '../folder/worded.js';
import { type Mistake, studentsOf } from './mistakes.js';

export interface WordedMistake extends Mistake {
  aspect: Aspect;
  cause: string;
  /** What tells it from others with its cause. */
  example?: string | undefined;
  /** For a wording: one student's line, and what it should be. */
  wording?: { expected: string; actual: string } | undefined;
  steps: string[];
  students: string[];
}

const mostNames = 3;

/** A finding's words are about its first wrong line, which may be another mistake's. */
const examplesOf = ({ signs, shares }: Mistake): Seen[] =>
  shares[0].sightings.map((seen) =>
    seen.signs.length > 1 ? { ...seen, finding: narrowedTo(signs, seen.finding as GradedFinding) } : seen,
  );

export function wordMistake(mistake: Mistake): WordedMistake {
  const seen = examplesOf(mistake)[0] as Seen;
  const { aspect, cause, message } = findingInWords(seen);
  const { slip } = seen.finding;
  return {
    ...mistake,
    ...{ aspect, cause, example: aspect === 'logic' ? message : undefined },
    wording: slip && { expected: slip.expected, actual: slip.actual },
    steps: [...new Set(mistake.shares.flatMap(({ sightings }) => sightings.map(({ step }) => step.id)))],
    students: studentsOf(mistake).sort(byName),
  };
}

/** Its cases, and a finding that not all its look-alikes have. */
function setApart(mistake: WordedMistake, alike: WordedMistake[]): string {
  const isOwn = (seen: Seen): boolean => !alike.every(({ signs }) => seen.signs.every((sign) => signs.includes(sign)));
  const examples = examplesOf(mistake);
  const names = [...new Set(mistake.shares[0].sightings.map(({ item }) => `"${item.name}"`))];
  const more = names.length > mostNames ? [plural(names.length - mostNames, 'more case')] : [];
  const { message } = findingInWords(examples.find(isOwn) ?? (examples[0] as Seen));
  return `In ${listOf([...names.slice(0, mostNames), ...more])}: ${message}`;
}

function lookAlikes(mistakes: WordedMistake[]): WordedMistake[][] {
  const groups = groupBy(mistakes, ({ cause, example, wording }) => JSON.stringify([wording ?? cause, example]));
  return [...groups.values()].filter(({ length }) => length > 1);
}

export function wordMistakes(mistakes: Mistake[]): WordedMistake[] {
  const worded = mistakes.map(wordMistake);
  for (const alike of lookAlikes(worded)) for (const mistake of alike) mistake.example = setApart(mistake, alike);
  // What is left differs only in what no sentence quotes.
  for (const alike of lookAlikes(worded))
    for (const [index, mistake] of alike.entries())
      mistake.example += ` Variant ${index + 1} of ${alike.length}, as ${mistake.students[0]} has it.`;
  return worded;
}
