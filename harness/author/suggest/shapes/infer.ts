import type { Value } from '../../../core/model/value.js';
import { groupBy } from '../../../core/support/lists.js';
import { listShape } from './lists.js';
import { isNumber, numberShape } from './numbers.js';
import { recordShape } from './records.js';
import { distinct, either, inside, type Making, oneOf, pick, type Setting, type Shape, writtenAs } from './shape.js';
import { textShape } from './text.js';

type Entries = [Value, Value][];

function formOf(value: Value): string {
  if (isNumber(value)) return 'number';
  if (typeof value !== 'object' || value === null) return typeof value;
  if (Array.isArray(value) || '$tuple' in value) return 'list';
  return '$set' in value ? 'set' : '$map' in value ? 'map' : 'other';
}

/** The shape of what the examples have at one site. */
export function shapeOf(samples: Value[], setting: Setting): Shape {
  const shapes = new Map([...groupBy(samples, formOf)].map(([form, own]) => [form, shapeOfForm(form, own, setting)]));
  const shape = either(shapes, samples.map(formOf), formOf, setting);
  // An example's own value may have a structure that chance would never hit on.
  const takesExample = ({ random, constant = Infinity }: Making): boolean =>
    random(8) === 0 && constant >= setting.clues.compared.length;
  return { ...shape, make: (making) => (takesExample(making) ? pick(samples, making.random) : shape.make(making)) };
}

function shapeOfForm(form: string, samples: Value[], setting: Setting): Shape {
  switch (form) {
    case 'number':
      return numberShape(samples, setting);
    case 'string':
      return textShape(samples as string[], setting);
    case 'boolean':
      return oneOf([true, false], setting);
    case 'list':
      return sequenceShape(samples, setting);
    case 'set': {
      const read = (value: Value): Value[] => (value as { $set: Value[] }).$set;
      const rules = { isUnordered: true, keyOf: (item: Value) => JSON.stringify(item) };
      const lists = samples.map(read);
      return writtenAs(listShape(lists, itemShape(lists, setting), setting, rules), read, (items) => ({
        $set: items as Value[],
      }));
    }
    case 'map':
      return mapShape(samples, setting);
    default:
      return oneOf(samples, setting);
  }
}

/** Where the examples' lists are all empty, only the declared type says what they would hold. */
function itemShape(lists: Value[][], setting: Setting): Shape {
  const { declared } = setting.clues;
  const typical = /str/i.test(declared) ? ['pear', 'fig'] : /int|number|float|double/i.test(declared) ? [2, 9] : [];
  const items = lists.flat();
  const site = inside(setting, 'item', `an item of ${setting.name}`);
  return items.length + typical.length > 0 ? shapeOf(items.length > 0 ? items : typical, site) : oneOf([null], site);
}

function fieldsShape(rows: Value[][], setting: Setting, names: string[]): Shape {
  const fields = names.map((name, index) =>
    shapeOf(
      rows.map((row) => row[index] as Value),
      inside(setting, index, `${name} of ${setting.name}`),
    ),
  );
  return recordShape(fields, rows);
}

function sequenceShape(samples: Value[], setting: Setting): Shape {
  const read = (value: Value): Value[] => (Array.isArray(value) ? value : (value as { $tuple: Value[] }).$tuple);
  const rows = samples.map(read);
  const [first = []] = rows;
  const areAlike = distinct(rows.map((row) => row.map(formOf))).length === 1;
  const areTuples = !samples.some(Array.isArray);
  const isRecord =
    areAlike && (distinct(first.map(formOf)).length > 1 || (areTuples && setting.isInner && first.length > 1));
  const shape = isRecord
    ? fieldsShape(
        rows,
        setting,
        first.map((_, index) => `part ${index + 1}`),
      )
    : listShape(rows, itemShape(rows, setting), setting);
  const whole = writtenAs(shape, read, (items, like, making) =>
    Array.isArray(like ?? (making && pick(samples, making.random))) ? items : { $tuple: items as Value[] },
  );
  return {
    ...whole,
    see(value, note) {
      const takesBoth = !areTuples && !samples.every(Array.isArray);
      if (takesBoth && read(value).length === 0) note(setting, Array.isArray(value) ? 'noList' : 'noTuple');
      return whole.see(value, note);
    },
  };
}

function mapShape(samples: Value[], setting: Setting): Shape {
  const read = (value: Value): Entries => (value as { $map: Entries }).$map;
  const maps = samples.map(read);
  const [keys = [], other] = distinct(maps.map((entries) => entries.map(([key]) => key)));
  // The same keys every time are the names of fields.
  if (!other && keys.length > 0) {
    const values = (value: Value): Value[] => read(value).map(([, item]) => item);
    return writtenAs(fieldsShape(samples.map(values), setting, keys.map(String)), values, (items) => ({
      $map: keys.map((key, index) => [key, (items as Value[])[index] as Value]),
    }));
  }
  if (maps.flat().length === 0) return oneOf(samples, setting);
  const entry = fieldsShape(maps.flat(), inside(setting, 'entry', setting.name), ['a key', 'a value']);
  const rules = { isUnordered: true, keyOf: (item: Value) => JSON.stringify((item as Value[])[0]) };
  return writtenAs(listShape(maps, entry, setting, rules), read, (entries) => ({ $map: entries as Entries }));
}
