/** Decisions about a mistake or a case, whoever made it. Scores follow from stored findings, and no program runs. */
import { groupSightings } from '../../core/grade/mistakes.js';
import type { Assignment } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import type { StoredResult } from '../folder/facts.js';
import { type Seen, type StoredCase, sightingsOf, withFindings } from '../folder/worded.js';
import { rescore } from '../grading/rescore.js';
import { type Decision, type DecisionOf, ofKind } from './decision.js';
import { waiversOf } from './waivers.js';

export type ClassWide = DecisionOf<'accept' | 'waive' | 'drop'>;

export const classWideIn = (decisions: Decision[]): ClassWide[] => ofKind(decisions, 'accept', 'waive', 'drop');

export const dropping = (decisions: Decision[], step: string, name: string): ClassWide | undefined =>
  ofKind(decisions, 'drop').find((drop) => drop.step === step && drop.name === name);

/** The decisions by which a finding costs nothing, if there are such. */
export function forgiving(seen: Seen, decisions: Decision[]): ClassWide[] {
  const { slip } = seen.finding;
  const accepting = ofKind(decisions, 'accept').find(({ line }) => line === slip?.key || line === slip?.actual.trim());
  return accepting ? [accepting] : waiversOf(seen, ofKind(decisions, 'waive'));
}

export interface CaseName {
  step: string;
  name: string;
}

/** What one decision comes to for one student. */
export interface Outcome {
  /** A finding that it covers, and that the student can see. */
  shown?: Seen | undefined;
  /** The cases in which the mistake costs points all the same. */
  stillCosts: CaseName[];
}

export interface Forgiven {
  result: StoredResult;
  /** For each decision that touches the result. */
  outcomes: Map<ClassWide, Outcome>;
}

export function applyClassWide(result: StoredResult, outline: Assignment, decisions: ClassWide[]): Forgiven {
  const outcomes: Forgiven['outcomes'] = new Map();
  const sightings = decisions.length > 0 ? sightingsOf(result) : [];
  const deciding = new Map(sightings.map((seen) => [seen, forgiving(seen, decisions)]));
  if (ofKind(decisions, 'drop').length === 0 && ![...deciding.values()].some(({ length }) => length > 0))
    return { result, outcomes };

  const byCase = groupBy(sightings, ({ item }) => item);
  const charged = new Set<Seen>();
  const rescored = rescore(result, outline, (item, step): StoredCase | undefined => {
    const drop = dropping(decisions, step.id, item.name);
    if (drop) return void outcomes.set(drop, { stillCosts: [] });
    const all = byCase.get(item) ?? [];
    for (const seen of all)
      for (const decision of deciding.get(seen) ?? [])
        outcomes.set(decision, {
          shown: outcomes.get(decision)?.shown ?? (item.hidden ? undefined : seen),
          stillCosts: [],
        });
    const others = all.filter((seen) => deciding.get(seen)?.length === 0);
    // With nothing left to charge, a case that was not judged to its end would pass on what nobody has seen.
    const left = !item.complete && others.every(({ finding }) => finding.slip) ? all : others;
    for (const seen of left) charged.add(seen);
    if (left.length === all.length) return item;
    if (left.length > 0)
      return withFindings(
        item,
        left.map(({ finding }) => finding),
      );
    const { name, hidden, waitsOn } = item;
    return { name, status: waitsOn ? 'carried' : 'passed', ...(hidden && { hidden }), ...(waitsOn && { waitsOn }) };
  });
  for (const mistake of groupSightings(sightings)) {
    // A slip beside a graver finding costs nothing of its own.
    const costing = mistake.sightings.filter((seen) => charged.has(seen) && !seen.finding.slip);
    const names = [...new Map(costing.map(({ step, item }) => [item, { step: step.id, name: item.name }])).values()];
    for (const decision of new Set(mistake.sightings.flatMap((seen) => deciding.get(seen) ?? [])))
      outcomes.get(decision)?.stillCosts.push(...names);
  }
  return { result: outcomes.size > 0 ? rescored : result, outcomes };
}
