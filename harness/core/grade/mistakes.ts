/** Which findings of one grade come of one mistake. */
import type { Matcher } from '../model/assignment.js';
import { traitsOf } from '../model/finding.js';
import type { Graded, GradedCase, GradedFinding, GradedStep } from '../model/graded.js';
import type { Location } from '../model/location.js';
import { groupBy } from '../support/lists.js';
import { differingLines, signOf, signsOf } from './signs.js';

/** One finding, where it showed. */
export interface Sighting<Step = GradedStep, Item = GradedCase, Found = GradedFinding> {
  step: Step;
  item: Item;
  finding: Found;
  signs: string[];
  /** Two findings of one grade that share a link, or a sign, come of one mistake. */
  links: string[];
  /** For a slip in a text that is wrong in more than wording: that finding. */
  within?: Sighting<Step, Item, Found>;
}

export interface OwnMistake<T = Sighting> {
  /** A digest of `signs`. */
  id: string;
  /** In order, each once. */
  signs: string[];
  sightings: T[];
}

type Seen = Sighting<{ maxScore: number }, unknown, unknown>;

export function sightingsIn({ steps }: Graded): Sighting[] {
  const all = steps.flatMap((step) =>
    step.cases.flatMap((item) => (item.findings ?? []).map((finding) => ({ step, item, finding }))),
  );
  const sightings = all.map(({ step, item, finding }) => ({
    ...{ step, item, finding },
    signs: signsOf(finding, item.runs?.[finding.run ?? -1]),
    links: linksOf(finding, item, step),
  }));
  const wrongTexts = groupBy(
    sightings.filter(({ finding }) => finding.reworded && !finding.slip),
    ({ item }) => item,
  );
  return sightings.map((seen) => {
    const { slip, run, reworded } = seen.finding;
    const within =
      slip && wrongTexts.get(seen.item)?.find(({ finding }) => finding.run === run && finding.reworded === reworded);
    return within ? { ...seen, within } : seen;
  });
}

/** A matcher without its numbers and quoted values, which differ from case to case. */
export function shapeOf(matcher: Matcher): string {
  if (typeof matcher === 'string') return matcher.replace(/\d+/g, '0');
  return 'near' in matcher ? '0' : (matcher.means?.replace(/\d+|(?<=.)"[^"]*"/g, '0') ?? matcher.pattern);
}

const placeOf = (what: string, at: Location | undefined): string[] => (at ? [`${what} ${at.file}:${at.line}`] : []);

function linksOf(finding: GradedFinding, item: GradedCase, step: GradedStep): string[] {
  const { name, runs, findings = [] } = item;
  // What is printed in place of a result is one mistake with the return of nothing, even if it is only a blank line.
  const nothing =
    finding.kind === 'output' &&
    finding.expected === '' &&
    findings.find((other) => other.run === finding.run && other.kind === 'returned' && other.actual === null);
  if (nothing) return [...linksOf(nothing, item, step), ...placeOf('printed', nothing.printedAt)];
  if (finding.slip || traitsOf(finding).scope !== 'case') return [];
  const call = runs?.[finding.run ?? -1]?.script.call ?? [];
  const last =
    ('stage' in finding && call.filter(({ check }) => check)[finding.stage ?? -1]) ||
    call.findLast((part) => 'callee' in part);
  const subject = `${finding.kind} ${last && 'callee' in last ? last.callee : ''} ${'name' in finding ? finding.name : ''}`;
  switch (finding.kind) {
    case 'output': {
      const line = shapeOf(
        differingLines({ ...finding, actual: finding.reworded ?? finding.actual })[0]?.[0].split('\n')[0] ?? '',
      );
      const links = [...placeOf('printed', finding.printedAt), ...(line ? [`line ${line}`] : [])];
      return links.length > 0 ? links : [subject];
    }
    case 'not-shown':
    case 'shown': {
      // What is shown wrongly stands in the place of what that turn lacks.
      const { run, turn, matcher } = finding;
      const isSwap = findings.some((other) => other.kind === 'shown' && other.run === run && other.turn === turn);
      return [`shows ${shapeOf(matcher)}`, ...(isSwap ? [JSON.stringify([step.id, name, run, turn])] : [])];
    }
    case 'crash':
      return finding.frames.length > 0
        ? placeOf(finding.error, finding.frames.at(-1))
        : [`${subject} ${finding.error}`];
    case 'limit':
      return [`${subject} ${finding.limit}`];
    case 'returned':
      // To return nothing is another mistake than to return a wrong value.
      return [`${subject} ${finding.actual === null}`];
    default:
      return [subject];
  }
}

export function mistakeFrom<T>(signs: string[], sightings: T[]): OwnMistake<T> {
  const sorted = [...new Set(signs)].sort();
  return { id: signOf(sorted).slice(0, 8), signs: sorted, sightings };
}

/** Those that cost points, in the order in which they first show. */
export function groupSightings<T extends Seen>(all: T[]): OwnMistake<T>[] {
  const costly = all.filter(({ step }) => step.maxScore > 0);
  let groups: Set<string>[] = [];
  for (const { signs, links } of costly) {
    const keys = [...signs, ...links];
    const [joined = new Set<string>(), ...others] = groups.filter((group) => keys.some((key) => group.has(key)));
    for (const key of [...keys, ...others.flatMap((group) => [...group])]) joined.add(key);
    groups = [...new Set([...groups, joined])].filter((group) => !others.includes(group));
  }
  return groups.map((group) => {
    const sightings = costly.filter(({ signs }) => signs.some((sign) => group.has(sign)));
    return mistakeFrom(
      sightings.flatMap(({ signs }) => signs),
      sightings,
    );
  });
}

export const mistakesIn = (graded: Graded): OwnMistake[] => groupSightings(sightingsIn(graded));
