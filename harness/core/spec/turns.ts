/** A run's dialogue, in whichever way it is written. */
import type { Matcher, Turn } from '../model/assignment.js';
import { decode } from '../support/decode.js';
import type { Place } from './place.js';
import type { RawRun } from './schema.js';
import { checkLine, checkOpen, checkPattern, keyOf, NotationError, parseTranscript } from './template.js';

export function buildDialogue(raw: RawRun, place: Place): Turn[] {
  if (raw.inputs)
    place.refuse(raw, ['transcript', 'turns', 'generate', 'outcomes', 'stdin'], 'It cannot stand beside "inputs".');
  if (raw.turns) place.refuse(raw, ['transcript'], 'Give "transcript" or "turns", not both.');
  const free = raw.turns ?? raw.inputs?.map((type) => ({ type }));
  const here = place.at(raw.inputs ? 'inputs' : raw.turns ? 'turns' : 'transcript');
  const turns = free ? buildTurns(free, here) : transcriptTurns(raw.transcript ?? '', here);
  if (raw.stdin !== undefined && turns.length > 1)
    here.fail('With "stdin", give only what is printed, and nothing to type.');
  return turns;
}

function transcriptTurns(raw: NonNullable<RawRun['transcript']>, place: Place): Turn[] {
  if (typeof raw === 'string') return place.parse(parseTranscript, raw);
  const text = decode(place.readStream(raw.path)).replaceAll('\r\n', '\n');
  return [{ prints: text ? [text] : [], shows: [], never: [] }];
}

function buildTurns(raw: NonNullable<RawRun['turns']>, place: Place): Turn[] {
  const turns = raw.map(({ shows = [], never = [], message, type, optional }, index): Turn => {
    const here = place.at(index);
    const check = (key: string, matchers: Matcher[]): void => {
      for (const [at, item] of matchers.entries())
        if (typeof item !== 'string' && 'pattern' in item) here.at(key, at).parse(checkPattern, item.pattern);
    };
    check('shows', shows);
    check('never', never);
    if (type === undefined && (optional || index < raw.length - 1))
      here.fail('This turn needs "type". Only the last can go without.');
    if (typeof type === 'string') here.at('type').parse(checkLine, type);
    else if (type) {
      here.at('type', 'from').parse(checkPattern, type.from);
      here.at('type', 'answer').parse(checkExpression, type.answer ?? '0');
    }
    return { shows, never, message, type: (typeof type === 'string' && keyOf(type)) || type, optional };
  });
  for (const [index, { type }] of turns.entries())
    if (type !== undefined && index > 0) place.at(index).parse(() => checkOpen(turns.slice(index - 1, index)), '');
  return turns.length > 0 && turns.at(-1)?.type === undefined ? turns : [...turns, { shows: [], never: [] }];
}

function checkExpression(expression: string): void {
  try {
    new Function('match', `return (${expression})`);
  } catch (error) {
    throw new NotationError(`This is not a JavaScript expression: ${(error as Error).message}.`);
  }
}
