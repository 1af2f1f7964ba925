/** What an instructor can decide, and which of several decisions hold. */
import { isDeepStrictEqual } from 'node:util';
import type { LatePolicy } from './late.js';

/** What the decisions of one entry in adjustments.yaml share. They are listed and undone together. */
export interface Made {
  id: string;
  why?: string | undefined;
  at?: string | undefined;
}

export type StudentDecision = Made & {
  student: string;
  /** The student's files when it was decided. */
  work?: string | undefined;
} & (
    | { kind: 'score'; points: number; step?: string | undefined }
    | { kind: 'change'; points: number; step?: string | undefined }
    | { kind: 'comment'; text: string }
    | { kind: 'excuse'; isExcused: boolean }
    | { kind: 'extend'; until: string }
    | { kind: 'handedIn'; time: string }
    | { kind: 'attempt'; number: number }
  );

export type ClassDecision = Made &
  (
    | { kind: 'late' /** A term that is left out stays as it was, and "none" ends one. */; terms: LatePolicy }
    | { kind: 'attempts'; which: 'latest' | 'best' }
    | { kind: 'accept'; line: string; wording?: string | undefined }
    | {
        kind: 'waive';
        step?: string | undefined;
        /** What it covers. Without them it goes by `words` and `only`, which are otherwise just for people. */
        signs?: string[] | undefined;
        words: string;
        only?: string | undefined;
        /** More that it covers: see waivers.ts. */
        learnt: string[];
      }
    | { kind: 'drop'; step: string; name: string }
  );

export type Decision = StudentDecision | ClassDecision;
export type DecisionOf<Kind extends Decision['kind']> = Extract<Decision, { kind: Kind }>;

export const ofKind = <Kind extends Decision['kind']>(decisions: Decision[], ...kinds: Kind[]): DecisionOf<Kind>[] =>
  decisions.filter((decision): decision is DecisionOf<Kind> => kinds.includes(decision.kind as Kind));

export const lastOf = <Kind extends Decision['kind']>(
  decisions: Decision[],
  kind: Kind,
): DecisionOf<Kind> | undefined => ofKind(decisions, kind).at(-1);

export const studentOf = (decision: Decision): string | undefined =>
  'student' in decision ? decision.student : undefined;

export function policyOf(decisions: Decision[]): LatePolicy | undefined {
  const terms = ofKind(decisions, 'late').flatMap((decision) => Object.entries(decision.terms));
  const latest = new Map(terms.filter(([, value]) => value));
  const held = [...latest].filter(([, value]) => value !== 'none');
  return held.length > 0 ? (Object.fromEntries(held) as unknown as LatePolicy) : undefined;
}

function replaces(later: Decision, earlier: Decision): boolean {
  switch (later.kind) {
    case 'score':
      return (earlier.kind === 'score' || earlier.kind === 'change') && earlier.step === later.step;
    case 'handedIn':
      return earlier.kind === 'handedIn' && earlier.work === later.work;
    case 'excuse':
    case 'extend':
    case 'attempt':
    case 'attempts':
      return earlier.kind === later.kind;
    case 'change':
    case 'late':
      return false;
    default:
      return saySame(later, earlier);
  }
}

/** Of the decisions about one student, or of those about the class, all that no later one replaces. */
export const inForce = <T extends Decision>(decisions: T[]): T[] =>
  decisions.filter((decision, index) => !decisions.slice(index + 1).some((later) => replaces(later, decision)));

function saySame(a: Decision, b: Decision): boolean {
  const aside = { id: '', why: '', at: '', work: '', learnt: [], ...('signs' in a && a.signs && { words: '' }) };
  return isDeepStrictEqual({ ...a, ...aside }, { ...b, ...aside });
}

/** The decision in force that this one only repeats. Changes add up, so only its reason tells that one is a repeat. */
export function repeated(decision: Decision, earlier: Decision[]): Decision | undefined {
  const held = inForce(earlier.filter((other) => studentOf(other) === studentOf(decision)));
  if (decision.kind === 'late')
    return isDeepStrictEqual(policyOf(held), policyOf([...held, decision])) ? lastOf(held, 'late') : undefined;
  const workOf = (one: Decision): string | undefined => ('work' in one ? one.work : undefined);
  const twin = held.findLast((other) => saySame(other, decision) && workOf(other) === workOf(decision));
  const saysMore = decision.why ? decision.why !== twin?.why : decision.kind === 'change';
  return saysMore || held.some((other) => other !== twin && replaces(decision, other)) ? undefined : twin;
}
