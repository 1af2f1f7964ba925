import { compare, normalise, rawOffset, sharedStart } from '../compare/text.js';
import type { Script, Template, Turn } from '../model/assignment.js';
import { type Failure, type Finding, findingOf, type Slip } from '../model/finding.js';
import type { RecordedTurn, Recording } from '../model/recording.js';
import type { Background } from './background.js';
import { nearMiss } from './slips/near-miss.js';
import { Given } from './slips/origins.js';
import { reworded } from './slips/rewording.js';
import { type SlipContext, slipsIn } from './slips/slips.js';
import { isWord, pairTokens, tokensOf, wordsOf } from './slips/tokens.js';
/** Gives a difference in printed text its aspect: wording where it is only slips, and logic otherwise. */
export class WordingJudge {
  private context: SlipContext | undefined;

  constructor(
    private readonly script: Script,
    private readonly recording: Recording,
    private readonly background: Background,
  ) {}

  /** `turn` is the one whose text the failure is about. */
  findingOf(failure: Failure, turn?: RecordedTurn): Finding {
    const { ignore, ending, turns, stderr } = this.script;
    if (failure.kind === 'stderr') {
      const slips = stderr && this.slips(stderr, failure.expected, failure.actual);
      return slips ? this.withSlips(failure, slips) : this.withSlipsBeside(failure, (slip) => slip);
    }
    if (failure.kind === 'output' && turn) {
      const { prints = [], type } = turns[failure.specTurn] as Turn;
      const slips = this.slips(
        prints,
        failure.expected,
        normalise(turn.printed, ignore),
        type === undefined && ending === 'any',
      );
      const locate = (slip: Slip): Slip => this.located(slip, turn, rawOffset(turn.printed, slip.offset, ignore));
      return slips ? this.withSlips(failure, slips.map(locate)) : this.withSlipsBeside(failure, locate);
    }
    const miss = failure.kind === 'not-shown' && turn && nearMiss(failure.matcher, failure.actual, ignore);
    if (!miss) return findingOf(failure);
    // The text may begin with that of optional turns.
    const carried = failure.actual.length - normalise(turn.printed, ignore, false).length;
    const offsetOf = (offset: number): number => rawOffset(turn.printed, Math.max(0, offset - carried), ignore);
    const slips = miss.doubtful ? undefined : this.slips([miss.mended], miss.mended, failure.actual);
    return this.withSlips(
      { ...failure, mended: miss.mended, offset: offsetOf(sharedStart(miss.mended, failure.actual)) },
      slips?.map((slip) => this.located(slip, turn, offsetOf(slip.offset))),
    );
  }

  private slips(template: Template, expected: string, actual: string, open = false): Slip[] | undefined {
    const { script, background } = this;
    // A wildcard that could not be filled in leaves it unknown what belongs there.
    const hasWildcards = template.some((part) => typeof part !== 'string');
    if (hasWildcards && compare(template, expected + (open ? restAfter(expected, actual) : ''), script.ignore, open))
      return undefined;
    this.context ??= {
      given: new Given(script, this.recording),
      messages: background.messages(),
      fixedText: background.fixedText,
      ignoresCase: script.ignore.includes('case'),
    };
    return slipsIn(expected, actual, this.context, open);
  }

  private located(slip: Slip, turn: RecordedTurn, offset: number): Slip {
    const { sources, printed } = turn;
    const at = Math.min(offset, printed.length - 1);
    const isBlank = slip.anchors.length > 1;
    // Any of the statements that print a stretch of blank lines may be the one that is off.
    const blanksFrom = printed.indexOf('\n', printed.slice(0, at).trimEnd().length || -1);
    const from = !isBlank ? at : printed.slice(0, at).trim() ? Math.min(at, blanksFrom + 1) : 0;
    const first = sources.findLastIndex((source) => source.offset <= from);
    const places = sources
      .filter((source, index) => index >= first && source.offset <= at)
      .flatMap(({ at: place }) => (place ? [{ file: place.file, line: place.line }] : []));
    if (!isBlank || from > 0) return { ...slip, places };
    // Blank lines that begin a turn come after the prompt of the one before.
    const prompt =
      this.recording.turns[this.recording.turns.indexOf(turn) - 1]?.printed.trimEnd().split('\n').at(-1) ?? '';
    return { ...slip, places, anchors: [wordsOf(prompt).filter(isWord), slip.anchors[1] ?? []] };
  }

  private withSlipsBeside(
    failure: Extract<Failure, { kind: 'output' | 'stderr' }>,
    locate: (slip: Slip) => Slip,
  ): Finding {
    const { expected, actual } = failure;
    const text = reworded(expected, actual, (wanted, got) => this.slips([wanted], wanted, got) !== undefined);
    const slips = text !== actual && text !== expected && this.slips([text], text, actual);
    return { ...findingOf(failure), ...(slips && { beside: { slips: slips.map(locate), reworded: text } }) };
  }

  private withSlips(failure: Failure, slips: Slip[] | undefined): Finding {
    return slips ? { ...failure, aspect: 'wording', slips } : findingOf(failure);
  }
}

/** What the actual text goes on with, from its first token that the expected text has no partner for. */
function restAfter(expected: string, actual: string): string {
  const rest = actual.slice(pairTokens(expected, actual, true)?.at(-1)?.actual.end ?? 0);
  return rest.slice(tokensOf(rest)[0]?.start ?? rest.length);
}
