/** The settings of a generated case, and the sources of its values. */
import { compileCondition } from '../generate/conditions.js';
import { textOfValue } from '../generate/forms.js';
import type { Collection, Generate, NumberRange, Source } from '../model/assignment.js';
import { messageOf } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { listOf } from '../support/text.js';
import type { Place } from './place.js';
import { mapValues } from './records.js';
import type { RawCase, RawForm, RawSource } from './schema.js';
import { checkPattern, parseTemplate } from './template.js';

const most = { numbers: 1e9, length: 1000, parts: 100_000 };

/** Each form, with the other keys that it takes. All take `where`. */
const forms = {
  letters: ['length'],
  words: ['length', 'sorted', 'unique', 'separator'],
  list: ['length', 'sorted', 'unique'],
  tuple: ['length', 'sorted', 'unique'],
  set: ['length', 'unique'],
  map: ['keys', 'length', 'sorted'],
  parts: [],
  fields: [],
  from: [],
};
type Form = keyof typeof forms;

export function buildGenerate(raw: NonNullable<RawCase['generate']>, place: Place): Generate {
  const values = mapValues(raw.values ?? {}, (source, name) => buildWhole(source, place.at('values', name)));
  const names = Object.keys(values);
  for (const name of raw.compare?.filter((other) => !names.includes(other)) ?? [])
    place.at('compare').fail(`${name} is not among "values".${didYouMean(name, names)}`);
  if (names.length === 0) place.refuse(raw, ['where'], 'It needs "values".');
  const mayChange = names.filter((name) => !isText(values[name] as Source) && !raw.compare?.includes(name));
  return {
    count: raw.count,
    values,
    ...(raw.where && { where: checked(raw.where, names, place.at('where')) }),
    ...(mayChange.length > 0 && { mayChange }),
    inputs: (raw.inputs ?? []).map(({ when, from, once = false }, index) => ({
      when: when && place.at('inputs', index, 'when').parse(checkPattern, when),
      from: asText(buildWhole(from, place.at('inputs', index, 'from')), place.at('inputs', index, 'from')),
      once,
    })),
    maxInputs: raw.maxInputs ?? 40,
    facts: (raw.facts ?? []).map((fact, index) => place.at('facts', index).parse(checkPattern, fact)),
    accept: (raw.accept ?? []).map((text, index) => place.at('accept', index).parse(parseTemplate, text)),
  };
}

/** It builds no list, tuple, set or map. */
const isText = (source: Source): boolean => !('parts' in source || ('kind' in source && source.kind !== 'words'));

const asText = (source: Source, place: Place): Source =>
  isText(source) ? source : place.fail('Only numbers and text can stand here. For several on a line, use "words".');

function sizeOf(source: Source): number {
  if ('parts' in source) return source.parts.reduce((sum, part) => sum + sizeOf(part), 0);
  return 'kind' in source ? source.max * sizeOf(source.items) : 'letters' in source ? Math.max(1, source.max) : 1;
}

function buildWhole(raw: RawSource, place: Place): Source {
  const source = buildSource(raw, place);
  return sizeOf(source) <= most.parts ? source : place.fail('It could have over 100,000 parts. Give shorter lengths.');
}

function buildSource(raw: RawSource, place: Place): Source {
  if (typeof raw === 'string') return buildRange(raw, place);
  if (Array.isArray(raw)) return { oneOf: raw };
  const names = Object.keys(forms) as Form[];
  const form = names.find((name) => name in raw) ?? place.fail(`Say what to make, with ${listOf(names, 'or')}.`);
  const strays = Object.keys(raw).filter((key) => ![form, 'where', ...forms[form]].includes(key));
  place.refuse(raw, strays, `It cannot stand beside "${form}".`);
  const source = buildForm(form, raw, place);
  if (raw.where === undefined) return source;
  if (source.where) place.at('where').fail('Join the two conditions with &&.');
  return { ...source, where: checked(raw.where, ['value'], place.at('where')) };
}

function buildForm(form: Form, raw: RawForm, place: Place): Source {
  const inner = (key: 'from' | 'keys' | Collection['kind']): Source =>
    buildSource(raw[key] ?? place.at(form).fail(`Give "${key}" too.`), place.at(key));
  const { letters = '', parts = [], fields = {}, sorted, separator = ' ' } = raw;
  if (form === 'from') return inner('from');
  if (form === 'parts') return { parts: parts.map((part, index) => buildSource(part, place.at('parts', index))) };
  if (form === 'fields') {
    const built = mapValues(fields, (part, name) => buildSource(part, place.at('fields', name)));
    return { parts: Object.values(built), names: Object.keys(built) };
  }
  const orParts = form === 'tuple' ? ' For a tuple whose parts differ, write "parts".' : '';
  const length = raw.length ?? place.at(form).fail(`Give a "length" too, such as 0..8.${orParts}`);
  const [min = 0, max = min] = length.split('..').map(Number);
  if (min < 0 || max < min || max > most.length) place.at('length').fail('A length goes upwards, from 0 to 1000.');
  if (form === 'letters') return { letters, min, max };
  const items = form === 'map' ? { parts: [inner('keys'), inner('map')] } : inner(form);
  if (form === 'words' && canHold(asText(items, place.at('words')), separator))
    place.at('words').fail(`A word could hold "${separator}", which stands between them. Give another "separator".`);
  const order = sorted === true ? 'ascending' : sorted || undefined;
  const unique = Boolean(raw.unique) || form === 'set' || form === 'map';
  return { kind: form, items, min, max, sorted: order, unique, separator };
}

/** Text that is shrunk must fall apart into the words that it was made of. */
function canHold(source: Source, separator: string): boolean {
  if ('oneOf' in source) return source.oneOf.some((value) => textOfValue(value).includes(separator));
  if ('letters' in source) return [...separator].every((letter) => source.letters.includes(letter));
  if ('least' in source) return /\d/.test(separator) || separator === (source.least < 0 ? '-' : source.decimals && '.');
  return 'kind' in source && (source.separator.includes(separator) || canHold(source.items, separator));
}

function buildRange(text: string, place: Place): NumberRange {
  const bounds = text.split('..');
  const decimals = Math.max(...bounds.map((bound) => bound.split('.')[1]?.length ?? 0));
  const [least = 0, greatest = 0] = bounds.map((bound) => Number(`${bound}e${decimals}`) + 0);
  if (!(greatest >= least && greatest - least <= most.numbers && decimals <= 15))
    place.fail('A range goes upwards, over at most a billion numbers.');
  return { least, greatest, decimals };
}

function checked(where: string, names: string[], place: Place): string {
  try {
    compileCondition(where, names);
    return where;
  } catch (error) {
    return place.fail(`It is not a JavaScript expression: ${messageOf(error)}.`);
  }
}
