/** The shown tests of suites that a page cannot run. */
import { type Assignment, type Case, runCases, type Step } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { languageOf } from '../../languages/index.js';

/** Each with what it needs. */
export type LeftOut = Map<Case, string>;

export function testsBeyondPage({ steps, programs }: Assignment): LeftOut {
  const inPage = programs.flatMap(({ language }) => languageOf(language).suites?.inPage ?? []);
  return new Map(
    steps.flatMap(runCases).flatMap((item): [Case, string][] => {
      const framework = item.scripts[0]?.test?.among.framework;
      return framework && !item.hidden && !inPage.includes(framework) ? [[item, framework]] : [];
    }),
  );
}

export const describeLeftOut = (steps: Step[], leftOut: LeftOut): string[] =>
  steps.flatMap(({ id, cases }) =>
    [...groupBy(cases, (item) => leftOut.get(item))].flatMap(([need, tests]) =>
      need ? `The page leaves out ${plural(tests.length, 'test')} of step ${id}, for lack of ${need}.` : [],
    ),
  );
