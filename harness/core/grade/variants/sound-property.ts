/** A `holds` that fails costs a student nothing until it is seen to hold for the reference. */
import { BrokenCase } from '../../compare/pattern-limit.js';
import type { SharedReference } from '../../generate/examples.js';
import type { Assignment, RunCase } from '../../model/assignment.js';
import type { Finding } from '../../model/finding.js';
import { remembered } from '../../support/remembered.js';
import type { ProgramBackground } from '../background.js';
import { runCase } from '../run-cases.js';
import { byItself, findingsOf } from '../verdict.js';
import type { Variant } from './variant.js';

const breachesIn = (findings: Finding[]) => findings.filter((finding) => finding.kind === 'holds');

/** A whole class shares the answers. */
const answersOf = remembered((_: SharedReference) => new Map<RunCase, Promise<Finding[]>>());

function onReference(item: RunCase, reference: SharedReference, background: ProgramBackground): Promise<Finding[]> {
  const answer =
    answersOf(reference).get(item) ??
    reference.open().then(async ({ runner }) => findingsOf(await runCase(item, { runner, background }, byItself)));
  answersOf(reference).set(item, answer);
  return answer;
}

export const soundProperty =
  (assignment: Assignment, reference: SharedReference): Variant =>
  (before, background) =>
  async (item, way) => {
    const verdict = await before(item, way);
    const breaches = breachesIn(findingsOf(verdict));
    if (breaches.length === 0) return verdict;
    // Students can see the message.
    const tests = item.hidden ? [] : item.scripts.flatMap(({ holds = [] }) => holds.map(({ test }) => `\n  ${test}`));
    const refuse = (why: string): never => {
      throw new BrokenCase(
        `The "holds" of the case "${item.name}" ${why} That is a fault of the spec, so there is no grade.${tests.join('')}`,
      );
    };
    const told = (threw: string | undefined): string => (threw && !item.hidden ? `: ${threw}` : '');
    const own = breaches.find(({ isAuthors }) => isAuthors);
    if (own) refuse(`cannot be worked out${told(own.threw)}.`);
    if (assignment.reference) {
      const [breach] = breachesIn(await onReference(item, reference, background));
      if (breach) refuse(`fails on the reference too${told(breach.threw)}.`);
    } else if (!assignment.hadReference && breaches.some(({ threw }) => threw))
      refuse(
        "throws on what this program gives, and there is no reference to show that it is right. Its author should add one, or have it check the value's type first.",
      );
    return verdict;
  };
