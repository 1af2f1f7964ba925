import { shorter } from '../../../core/generate/simpler.js';
import { distinct, pick, type Setting, type Shape } from './shape.js';

const longestCode = 40;

/**
 * Text that the solution only passes or refuses, such as a number plate or a row of brackets. Its examples agree on
 * nothing but their characters. `formed` makes texts of the examples' own forms.
 */
export function codeShape(samples: string[], formed: Shape, setting: Setting): Shape {
  const characters = [...samples.join('')];
  const own = distinct(samples.map(({ length }) => length));
  const isFixed = samples.length > 1 && own.length === 1 && setting.clues.lengths.length === 0;
  const lengths = [...own, ...setting.clues.lengths].filter((length) => length > 0 && length <= longestCode);
  const longest = Math.max(...own, ...lengths);
  return {
    make(making) {
      const { random } = making;
      if (random(8) === 0) return formed.make(making);
      // A text that passes is rare among chance ones, so most are a step or two from an example.
      const text = random(6) === 0 ? [] : [...pick(samples, random)];
      const any = (): string => pick(random(2) && text.length > 0 ? text : characters, random);
      for (let edits = random(3); edits > 0; edits--)
        text.splice(random(text.length + 1), isFixed ? 1 : random(2), ...(isFixed || random(3) ? [any()] : []));
      const length = text.length > 0 && random(2) && !isFixed ? text.length : (pick(lengths, random) ?? 1);
      const at = pick([0, text.length, random(text.length + 1)], random);
      const beside = text[at] ?? text.at(-1);
      while (text.length < length) text.splice(at, 0, beside && random(3) ? beside : any());
      return text.slice(0, length).join('');
    },
    see(value, note) {
      const text = String(value);
      const isOdd = text !== text.trim() && samples.every((sample) => sample === sample.trim());
      if (text === '') note(setting, 'empty');
      else if (isOdd || text.length > longest || (isFixed && text.length !== own[0])) note(setting, 'unlike');
      if ([...text].some((character) => !characters.includes(character))) note(setting, 'unlike');
      return [{ site: setting, length: text.length }];
    },
    simpler: (value) => shorter([...String(value)]).map((rest) => rest.join('')),
    reordered: (value) => value,
  };
}
