/** Turns what an instructor asks for into a decision that fits the class, or says why it does not. */
import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf, plural } from '../../core/support/text.js';
import { type Member, withinGroup } from '../folder/facts.js';
import { findingInWords } from '../folder/worded.js';
import { idsOf } from '../intake/layout.js';
import { wordMistake } from './mistake-words.js';
import { type Mistake, mistakesOf } from './mistakes.js';
import { workOf } from './rulings.js';
import { type Entry, parseEntry } from './schema.js';
import { isGradable, type Standing } from './standing.js';

/** A decision that cannot be made. `key` is the one at fault. */
export class Refusal extends UsageError {
  constructor(
    readonly reason: string,
    readonly key?: string,
  ) {
    super(key ? `${key}: ${reason}` : reason);
  }

  /** For a command, whose flags are the keys. */
  asFlag(): UsageError {
    const flag = this.key?.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return flag ? new UsageError(`--${flag}: ${this.reason}`) : this;
  }
}

function checked(request: unknown): Entry {
  const parsed = parseEntry(request);
  if ('objection' in parsed) throw new Refusal(parsed.objection.message, parsed.objection.key);
  return parsed;
}

export function resolveEntry(request: unknown, outline: Assignment, standings: Standing[]): Entry {
  const asked = checked(request);
  const step = asked.step === undefined ? undefined : stepOf(asked.step, outline);
  const decision = { ...asked, ...(step && { step: step.id }), at: new Date().toISOString() };
  const names = step?.cases.map(({ name }) => name) ?? [];
  if (asked.drop && !names.includes(asked.drop))
    throw new Refusal(`Step ${step?.id} has no case "${asked.drop}".${didYouMean(asked.drop, names)}`);
  if (asked.accept ?? asked.waive) {
    const { accept: _accept, waive: _waive, ...rest } = decision;
    const settle = settlingOf(asked, standings);
    if (settle.accept && step) throw new Refusal('A wording is accepted in every step, so it takes no step.');
    return checked({ ...rest, ...settle });
  }
  if (!asked.student) return checked(decision);
  const { member, maxScore, status } = standingNamed(asked.student, standings);
  const most = step?.points ?? maxScore;
  if (Number(asked.score) > most)
    throw new Refusal(
      `${asked.score} is above the maximum of ${most}. For extra credit, make a change instead.`,
      'score',
    );
  if (!isGradable({ status }) && (asked.change ?? (asked.score && step)))
    throw new Refusal(`${member.student.id} has no score to adjust. Set the whole score instead.`);
  if (Number(asked.attempt) > member.attempts.length)
    throw new Refusal(`${member.student.id} has ${plural(member.attempts.length, 'attempt')}.`, 'attempt');
  return checked({ ...decision, student: member.student.id, work: workOf(member) });
}

function stepOf(id: string, { steps }: Assignment): Assignment['steps'][number] {
  const step =
    steps.find((other) => other.id === id) ?? steps.find((other) => other.id.toLowerCase() === id.toLowerCase());
  if (step) return step;
  throw new Refusal(`There is no step "${id}". The steps are ${listOf(steps.map((other) => other.id))}.`);
}

/** By id, or else by a name or other id that only one student has. */
export function standingNamed(name: string, rows: Standing[]): Standing {
  const ids = new Set(rows.map(({ member }) => member.student.id));
  const inGroups = rows.flatMap((group) =>
    (group.member.members ?? [])
      .filter(({ id }) => !ids.has(id))
      .map((student) => ({ ...group, member: withinGroup(group.member, student) })),
  );
  const standings = [...rows, ...inGroups];
  const exact = standings.find(({ member }) => member.student.id === name);
  const answersTo = ({ student }: Member): boolean =>
    [...idsOf(student), student.name, ...(student.aliases ?? [])].some(
      (other) => other.toLowerCase() === name.toLowerCase(),
    );
  const [only, ...others] = exact ? [exact] : standings.filter(({ member }) => answersTo(member));
  if (only && others.length === 0) return only;
  // An id that is nearly the same is another person's, so none is suggested.
  if (!only) throw new Refusal(`There is no student "${name}" in grades.csv.`);
  const fitting = [only, ...others].map(({ member }) => member.student.id);
  throw new Refusal(`"${name}" fits ${listOf(fitting)}. Give the id.`);
}

/** A mistake is named by its id, by its cause, or by the line that students printed. */
function settlingOf({ accept, waive }: Entry, standings: Standing[]): Entry {
  const name = (accept ?? waive) as string;
  const isNamed = ({ id, shares }: Mistake): boolean => {
    const sightings = shares.flatMap((share) => share.sightings);
    const lines = sightings.flatMap(({ finding: { slip } }) => (slip ? [slip.key, slip.actual.trim()] : []));
    if (accept && lines.length === 0) return false;
    return (
      id === name || lines.includes(name) || (!accept && sightings.some((seen) => findingInWords(seen).cause === name))
    );
  };
  const all = mistakesOf(standings);
  const byId = all.find(({ id }) => id === name);
  const named = (byId ? [byId] : all).filter(isNamed).map(wordMistake);
  const [first] = named;
  // A crash is named by its words wherever it happens.
  if (!first || (named.length > 1 && named.some(({ aspect }) => aspect !== 'fault'))) {
    const problem = first
      ? `"${name}" fits more than one`
      : `Nobody has the ${accept ? 'wording' : 'mistake'} "${name}"`;
    throw new Refusal(`${problem}. Give an id from "stepgrade adjust FOLDER --mistakes".`);
  }
  const { slip } = first.shares[0].sightings[0]?.finding ?? {};
  if (slip) return { accept: slip.key, ...(slip.actual.trim() && { wording: slip.actual }) };
  return { waive: first.cause, covers: [...new Set(named.flatMap(({ signs }) => signs))].join(' ') };
}
