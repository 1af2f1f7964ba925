import { shorter } from '../../../core/generate/simpler.js';
import { distinct, pick, type Setting, type Shape } from './shape.js';
import { cases, realWords } from './words.js';

const closing = /[.?!]*$/;
const bodyOf = (text: string): string => text.replace(closing, '');
const markOf = (text: string): string => closing.exec(text)?.[0] ?? '';

/** Several words with a closing mark, in at least one example. */
export const areSentences = (samples: string[]): boolean =>
  samples.some((text) => / .*[.?!]$/.test(text)) &&
  samples.every((text) => /^[\p{L}\d\s,;:'"-]*[.?!]*\s*$/u.test(text));

/** The words, the capitals and the closing mark each vary by themselves. */
export function sentenceShape(samples: string[], setting: Setting): Shape {
  const trimmed = samples.map((text) => text.trim());
  const named = setting.clues.texts.filter((text) => /^[.?!]$/.test(text));
  const marks = distinct([...trimmed.map(markOf), ...named, '.']);
  const ways = cases.filter((written) => trimmed.some((text) => /\p{L}/u.test(text) && text === written(text)));
  const longest = Math.max(4, ...trimmed.map((text) => text.split(' ').length));
  return {
    make({ random, may }) {
      if (random(6) === 0 && may(setting, 'empty')) return '';
      const words = bodyOf(pick(trimmed, random)).split(' ');
      for (let edits = random(4); edits > 0; edits--)
        words.splice(random(words.length + 1), random(2), pick(realWords, random));
      const body =
        may(setting, 'letterless') && random(3) === 0
          ? pick(['1, 2, 3', '4'], random)
          : words.slice(0, longest).join(' ');
      const text = (pick(ways, random)?.(body) ?? body).trim() + pick(marks, random);
      return may(setting, 'spaces') && random(2) ? pick([`${text}  `, `  ${text}`, '   '], random) : text;
    },
    see(value, note) {
      const text = String(value);
      if (text === '') note(setting, 'empty');
      else if (text !== text.trim()) note(setting, 'spaces');
      if (text.trim() && !/\p{L}/u.test(text)) note(setting, 'letterless');
      return [];
    },
    simpler(value) {
      const text = String(value);
      const rests = shorter(bodyOf(text).split(' ')).filter(({ length }) => length > 1);
      return rests.map((words) => words.join(' ') + markOf(text));
    },
    reordered: (value, order) => order(bodyOf(String(value)).split(' ')).join(' ') + markOf(String(value)),
  };
}
