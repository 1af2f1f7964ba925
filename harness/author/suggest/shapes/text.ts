/** Text as numbers, words and signs, so that a line such as "3 + 4" or "add pear 2" keeps its form. */
import type { Value } from '../../../core/model/value.js';
import { numberValue } from '../../../core/spec/values.js';
import { groupBy } from '../../../core/support/lists.js';
import { codeShape } from './codes.js';
import { listShape } from './lists.js';
import { numberOf, numberShape } from './numbers.js';
import { recordShape } from './records.js';
import { areSentences, sentenceShape } from './sentences.js';
import { distinct, either, inside, oneOf, type Setting, type Shape, writtenAs } from './shape.js';
import { wordShape } from './words.js';

const token = /(?:(?<![\p{L}\d)])-)?\d+(?:\.\d+)?|\p{L}+|\s+|(?:(?!-\d)[^\s\p{L}\d])+|-/gu;
const tokensOf = (text: Value): string[] => String(text).match(token) ?? [];
const classOf = (text: string): string =>
  /^-?\d/.test(text) ? 'number' : /^\p{L}/u.test(text) ? 'word' : /^\s/.test(text) ? text : 'signs';
const longestText = 400;

/** For numbers or words with one separator between them. */
function seriesIn(text: string): { of: string; separator: string } | undefined {
  const separator = /^[^\s,;]+(,? +|[,;]|\n)/.exec(text)?.[1];
  const items = separator ? text.split(separator).map(tokensOf) : [];
  const [of, other] = distinct(items.map(([first = ' ', more]) => (more === undefined ? classOf(first) : 'several')));
  return separator && !other && (of === 'number' || of === 'word') ? { of, separator } : undefined;
}

const beginWithCounts = (texts: string[], separator = ' '): boolean =>
  texts.map((text) => text.split(separator)).every(([first, ...rest]) => first === String(rest.length));

export function textShape(samples: string[], setting: Setting): Shape {
  const { clues } = setting;
  const isNamed = (word = ''): boolean => clues.texts.some((text) => text.toLowerCase() === word.toLowerCase());
  const isCommand = (text: string): boolean => isNamed(tokensOf(text)[0]) && /^\p{L}/u.test(text);
  if (areSentences(samples) && !samples.some(isCommand)) return sentenceShape(samples, setting);
  const series = samples
    .filter((text) => !isCommand(text))
    .map(seriesIn)
    .find(Boolean);
  const counts = distinct(samples.map((text) => tokensOf(text).length));
  // Two or three numbers on a line each have a meaning of their own.
  const listed =
    series && !(series.of === 'number' && counts.length === 1 && Number(counts[0]) <= 5) ? series : undefined;
  const isKept = (text: string): boolean =>
    text.length > longestText ||
    clues.files.includes(text) ||
    /^--?\p{L}/u.test(text) ||
    tokensOf(text).some((part) => /\d{16}/.test(part));
  const formOf = (value: Value): string => {
    const text = String(value);
    if (isKept(text)) return 'kept';
    const isItem = (item: string): boolean => tokensOf(item).length === 1 && classOf(item) === listed?.of;
    if (listed && !(isCommand(text) && listed.of === 'number') && text.split(listed.separator).every(isItem))
      return 'series';
    return tokensOf(text).map(classOf).join('|');
  };
  const forms = groupBy(samples, formOf);
  const shapeOf = (form: string, texts: string[]): Shape => {
    if (form === 'kept' || form === '') return oneOf(texts, setting);
    if (form === 'series' && listed) return seriesShape(texts, listed, setting);
    // A command that the examples give with other arguments does not take these.
    const others = samples.filter((text) => formOf(text) !== form).map((text) => tokensOf(text)[0]?.toLowerCase());
    const own = texts.map((text) => tokensOf(text)[0]?.toLowerCase());
    const named = clues.texts.filter(
      (text) => own.includes(text.toLowerCase()) || !others.includes(text.toLowerCase()),
    );
    return phraseShape(texts, { ...setting, path: `${setting.path}/${form}`, clues: { ...clues, texts: named } });
  };
  const shapes = new Map([...forms].map(([form, texts]) => [form, shapeOf(form, texts)]));
  // Among numbers, the solution may look for a word such as "quit".
  const words = clues.texts.filter((text) => formOf(text) === 'word' && text.length > 1);
  if (words.length > 0 && forms.size === 1 && forms.has('number')) shapes.set('word', oneOf(words, setting));
  const shape = either(shapes, [...samples.map(formOf), ...shapes.keys()], formOf, setting);

  const canBeEmpty =
    !setting.isInner &&
    !/\bchar\s+\w+$/.test(clues.declared) &&
    !samples.some(isCommand) &&
    /word|series/.test([...forms.keys()].join()) &&
    !beginWithCounts(samples, listed?.separator);
  const isDate = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text);
  const formed: Shape = {
    ...shape,
    make: (making) => (canBeEmpty && making.random(5) === 0 && making.may(setting, 'empty') ? '' : shape.make(making)),
    see(value, note) {
      const text = String(value);
      if (text === '') note(setting, canBeEmpty || forms.has('') ? 'empty' : 'unlike');
      if (samples.every(isDate) && new Date(text).toJSON()?.slice(0, 10) !== text) note(setting, 'unlike');
      return text === '' ? (forms.has('series') ? [{ site: setting, length: 0 }] : []) : shape.see(value, note);
    },
  };
  const isProse = samples.every((text) => /^[A-Z]?[a-z]*( [a-z]+)*$/.test(text));
  const areMostlyNumbers = 2 * (forms.get('number')?.length ?? 0) >= samples.length;
  const hasOneForm = forms.size === 1 && !forms.has('word') && !forms.has('signs');
  const isChoice = samples.some((text) => isKept(text) || isCommand(text));
  const isCode = clues.isJudged && !setting.isInner && !(isProse || areMostlyNumbers || hasOneForm || isChoice);
  return isCode ? codeShape(samples, formed, setting) : formed;
}

function tokenShape(samples: string[], setting: Setting): Shape {
  const kind = classOf(samples[0] ?? '');
  if (kind !== 'number')
    return kind === 'word' || kind === 'signs' ? wordShape(samples, setting) : oneOf(samples, setting);
  const read = (text: Value): Value => numberValue(String(text), Number(text));
  const width = Math.max(0, ...samples.map((text) => (/^0\d+$/.test(text) ? text.length : 0)));
  const [decimals, other] = distinct(samples.map((text) => text.split('.')[1]?.length ?? 0));
  const write = (value: Value): string => {
    const number = numberOf(value);
    const text = decimals && other === undefined ? number.toFixed(decimals) : String(number);
    return number < 0 ? text : text.padStart(width, '0');
  };
  const named = setting.clues.texts.filter((text) => /^-?\d+$/.test(text)).map(Number);
  const clues = { ...setting.clues, compared: [...setting.clues.compared, ...named] };
  return writtenAs(numberShape(samples.map(read), { ...setting, clues }), read, write);
}

function seriesShape(texts: string[], { of, separator }: { of: string; separator: string }, setting: Setting): Shape {
  const isCounted = beginWithCounts(texts, separator);
  const read = (text: Value): string[] => String(text).split(separator).slice(Number(isCounted));
  const write = (items: string[]): string => (isCounted ? [items.length, ...items] : items).join(separator);
  const lists = texts.map(read);
  const item = tokenShape(lists.flat(), inside(setting, 'item', `a ${of} of ${setting.name}`));
  const isSentence = of === 'word' && separator === ' ';
  const shape = listShape(lists, item, setting, { isUnordered: isSentence });
  return writtenAs(shape, read, (items) => write(items as string[]));
}

/** Texts that have the same kinds of token in the same places. */
function phraseShape(texts: string[], setting: Setting): Shape {
  const rows = texts.map(tokensOf);
  const [first = []] = rows;
  if (first.length === 1) return tokenShape(texts, setting);
  const fields = first.map((_, index) => {
    const column = rows.map((row) => row[index] as string);
    const count = first.slice(0, index + 1).filter((part) => part.trim()).length;
    const own = inside(setting, index, `part ${count} of ${setting.name}`);
    // Only one place in the line is what the solution compares with its texts.
    const isNamed = column.some((part) => own.clues.texts.some((text) => text.toLowerCase() === part.toLowerCase()));
    return tokenShape(column, isNamed ? own : { ...own, clues: { ...own.clues, texts: [] } });
  });
  const record = recordShape(fields, rows);
  const numbers = first.filter((part) => part.trim());
  // Another line may say how many numbers this one has.
  const length = numbers.every((part) => classOf(part) === 'number') ? [{ site: setting, length: numbers.length }] : [];
  const counted: Shape = {
    ...record,
    see: (value, note) => [...record.see(value, note), ...(setting.isInner ? [] : length)],
  };
  return writtenAs(counted, tokensOf, (parts) => (parts as string[]).join(''));
}
