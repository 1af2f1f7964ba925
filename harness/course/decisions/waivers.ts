/**
 * A waiver covers signs. One that names its mistake in words, as 1.1.0 wrote them all and as a person may, learns the
 * findings that have or had those words: each whole, since the same wrong line may have other words elsewhere. The
 * folder keeps what it learnt, so no rewording revokes it.
 */
import { digest } from '../../host/system/cache.js';
import type { Member } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { findingInWords, type Seen, sightingsOf, wholeSignOf } from '../folder/worded.js';
import { type Decision, type DecisionOf, ofKind } from './decision.js';

type Waiver = DecisionOf<'waive'>;
type Learnt = Record<string, string[]>;

const keyOf = ({ words, only, signs }: Waiver): string => JSON.stringify(signs ?? [words, only]);

/** Whether the waivers, taken together, cover all that a finding is. Gives those that have a part in it. */
export function waiversOf(seen: Seen, waivers: Waiver[]): Waiver[] {
  const { signs, step } = seen;
  const applying = waivers.filter((waiver) => (waiver.step ?? step.id) === step.id);
  // A text that is waived whole is waived with its slips.
  const wholes = seen.within ? [seen, seen.within] : [seen];
  const whole = applying.find(
    ({ learnt }) => learnt.length > 0 && wholes.some((one) => learnt.includes(wholeSignOf(one))),
  );
  const parts = signs.map((sign) => applying.find((waiver) => waiver.signs?.includes(sign)));
  return whole ? [whole] : parts.every((part) => part !== undefined) ? parts : [];
}

/** In 1.1.0's `only`, each finding is the start of its message's digest. */
const hasWords = ({ signs, words, only }: Waiver, { cause, message }: { cause: string; message: string }): boolean =>
  !signs && cause === words && (!only || only.includes(digest(message).slice(0, 6)));

/** The decisions, with all that each waiver has learnt and can learn from this class. */
export function withLearnt(store: Store, decisions: Decision[], members: Iterable<Member>): Decision[] {
  const waivers = ofKind(decisions, 'waive');
  if (waivers.length === 0) return decisions;
  const kept = store.read<Learnt>('waived') ?? {};
  const learnt = new Map(waivers.map((waiver) => [waiver, new Set(kept[keyOf(waiver)])]));
  const isByWords = waivers.some(({ signs }) => !signs);
  for (const { attempts } of members) {
    for (const { result, formerWords = [] } of attempts) {
      const present = isByWords ? sightingsOf(result) : [];
      const all = [
        ...formerWords,
        ...present.map((seen) => ({ ...findingInWords(seen), sign: '', now: wholeSignOf(seen) })),
      ];
      for (const [waiver, known] of learnt)
        for (const found of all)
          if (hasWords(waiver, found) || waiver.signs?.includes(found.sign)) known.add(found.now);
    }
  }
  return decisions.map((decision) =>
    decision.kind === 'waive' ? { ...decision, learnt: [...(learnt.get(decision) ?? [])] } : decision,
  );
}

/** Call it in turn. */
export function keepLearnt(store: Store, decisions: Decision[]): void {
  const waivers = ofKind(decisions, 'waive').filter(({ learnt }) => learnt.length > 0);
  const learnt: Learnt = Object.fromEntries(waivers.map((waiver) => [keyOf(waiver), waiver.learnt]));
  if (JSON.stringify(learnt) !== JSON.stringify(store.read('waived') ?? {})) store.write('waived', learnt, true);
}
