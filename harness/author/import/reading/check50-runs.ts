/** What check50 does to one process, as the turns of a run. */
import type { RawRun } from '../../../core/spec/schema.js';
import { keyOf } from '../../../core/spec/template.js';
import { Unsayable } from './commands.js';
import { checked, fromPython, textEnd, textStart } from './patterns.js';

export type Action =
  /** With no text, the end of input. */
  | { kind: 'type'; text: string | undefined; isPrompted: boolean }
  /** With no pattern, the end of the output. The pattern is Python's. */
  | { kind: 'expect'; pattern: string | undefined; means: string }
  | { kind: 'exit'; status: number | undefined }
  | { kind: 'reject' };

type Turn = NonNullable<RawRun['turns']>[number];

interface Wanted {
  pattern: string;
  means: string;
}

const anyCase = /^\(\?i\)/;
const anything = '[\\s\\S]';

/** Each search goes on from where the one before has ended. */
function inOrder(all: Wanted[]): Wanted {
  const alone = all.length === 1;
  const patterns = all.map(({ pattern }, index) => {
    const isAnchored = index > 0 && pattern.startsWith(textStart);
    const own = isAnchored ? pattern.slice(textStart.length) : pattern;
    if (index > 0 && (own.includes(textStart) || /\\[1-9]/.test(own)))
      throw new Unsayable('One of its patterns cannot be put after another.');
    return `${index === 0 || isAnchored ? '' : `${anything}*?`}${!alone && own.includes('|') ? `(?:${own})` : own}`;
  });
  return { pattern: checked(patterns.join('')), means: all.map(({ means }) => means).join(', and then ') };
}

export function runOf(actions: Action[]): RawRun {
  const patterns = actions.flatMap((action) => (action.kind === 'expect' && action.pattern) || []);
  const ignoresCase = patterns.some((pattern) => anyCase.test(pattern));
  if (ignoresCase && !patterns.every((pattern) => anyCase.test(pattern)))
    throw new Unsayable('Only some of its patterns ignore the case of letters.');
  const turns: Turn[] = [];
  let wanted: Wanted[] = [];
  let never: Wanted[] = [];
  let ending: RawRun['ending'] = 'any';
  let exit: number | undefined;
  const judged = (): Turn => ({
    ...(wanted.length > 0 && { shows: [inOrder(wanted)] }),
    ...(never.length > 0 && { never }),
  });
  for (const action of actions) {
    if (ending === 'ends' && action.kind !== 'exit') throw new Unsayable('It goes on after the program has ended.');
    if (action.kind === 'type') {
      if (action.isPrompted) wanted.push({ pattern: anything, means: 'a prompt' });
      for (const line of action.text?.split('\n') ?? [undefined]) {
        if (line !== undefined && (keyOf(line) || /\p{Cc}/u.test(line.replaceAll('\t', ''))))
          throw new Unsayable('It types a control key.');
        // With no prompt to wait for, check50 types whether or not the program reads, and later searches all the text.
        const optional = wanted.length === 0 && ending !== 'waits';
        turns.push({ ...judged(), type: line ?? '{eof}', ...(optional && { optional }) });
        [wanted, ending] = [[], 'any'];
      }
    } else if (action.kind === 'reject') ending = 'waits';
    else if (action.kind === 'exit') [ending, exit] = ['ends', action.status ?? exit];
    else if (action.pattern !== undefined) {
      const pattern = fromPython(action.pattern.replace(anyCase, ''));
      if (pattern) wanted.push({ pattern, means: JSON.stringify(action.means.replace(/\n$/, '')) });
    } else {
      // The first match must be the end, so that a second copy of the text does not pass.
      const last = wanted.length > 0 ? inOrder(wanted) : undefined;
      if (last && /\\[1-9]/.test(last.pattern)) wanted.push({ pattern: textStart + textEnd, means: 'nothing more' });
      else if (last)
        never = [{ pattern: `(?=(${last.pattern}))\\1${anything}`, means: `anything after ${last.means}` }];
      else never = [{ pattern: anything, means: 'anything' }];
      ending = 'ends';
    }
  }
  const last = judged();
  return {
    ...(ignoresCase && { ignore: ['case'] }),
    turns: Object.keys(last).length > 0 ? [...turns, last] : turns,
    ...(ending !== 'ends' && { ending }),
    ...(exit !== undefined && { exit }),
  };
}
