/** A spec's patterns run on students' text, on which even `.*a.*b` can take hours. This stops such a search. */
import { UsageError } from '../support/errors.js';
import { clip, listOf } from '../support/text.js';

/** Runs `search`, and gives nothing if it had to be stopped. */
export type Stopper = <T>(search: () => T) => { value: T } | undefined;

/** The language itself cannot stop a regular expression, so the host lends a way if it has one. */
let stopper: Stopper = (search) => ({ value: search() });

export function stopSearchesWith(given: Stopper): void {
  stopper = given;
}

export const stoppable: Stopper = (work) => stopper(work);

/** A fault of the spec that shows only on some program, and leaves it with no grade. */
export class BrokenCase extends UsageError {}

/** Students can see the message, so it quotes a pattern only if its case is known to be shown. */
export class SlowPattern extends BrokenCase {
  constructor(
    readonly patterns: string[],
    within?: { name: string; hidden: boolean },
  ) {
    const quoted = patterns.map((pattern) => clip(pattern, 80));
    const which = within?.hidden === false ? `The pattern ${listOf(quoted, 'or')}` : 'A pattern';
    super(
      `${which}${within ? ` of the case "${within.name}"` : ''} was stopped, because it is too slow on this output. ` +
        'That is a fault of the spec, so there is no grade. Its author should start the pattern with fixed text or ^, and write .{0,80} in place of each .* or the like.',
    );
  }
}

/** Being ready to stop a search costs more than most searches do, so one of at most this many steps is just run. */
const fewSteps = 1e8;

/** An upper bound: every start, with every length of each repeat and every choice. */
function mostSteps(patterns: string[], characters: number): number {
  const syntax = patterns
    .join('')
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]|\(\?/gs, (part) => (/^\\[1-9k]/.test(part) ? '*' : 'a'));
  if (/\)[*+{]/.test(syntax)) return Number.POSITIVE_INFINITY;
  const count = (marks: RegExp): number => syntax.match(marks)?.length ?? 0;
  return (characters + 1) ** (1 + count(/[*+{]/g)) * 2 ** count(/\||(?<![*+}])\?/g);
}

/** Runs a search of `text` that uses these patterns of a spec. Throws `SlowPattern` if it is stopped. */
export function limited<T>(patterns: string[], text: string, search: () => T): T {
  if (patterns.length === 0 || mostSteps(patterns, text.length) <= fewSteps) return search();
  const outcome = stopper(search);
  if (outcome) return outcome.value;
  throw new SlowPattern(patterns);
}

/** Runs work that may search with a case's patterns. */
export type Guard = <T>(work: () => T) => T;

const stoppedFor = new WeakMap<object, SlowPattern>();

/** Names the case whose pattern is stopped. That leaves `program` with no grade, so its other cases end at once. */
export const guardOf =
  (program: object, { name, hidden }: { name: string; hidden: boolean }): Guard =>
  (work) => {
    if (!stoppedFor.has(program)) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof SlowPattern)) throw error;
        stoppedFor.set(program, new SlowPattern(error.patterns, { name, hidden }));
      }
    }
    throw stoppedFor.get(program);
  };
