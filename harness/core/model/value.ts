/** A value of any language, as JSON. Lists and arrays are arrays; None, null and undefined are null. */
export type Value =
  | null
  | boolean
  | number
  | string
  | Value[]
  | { $tuple: Value[] }
  | { $set: Value[] }
  /** A dictionary, a Map, or a JavaScript object of no class. */
  | { $map: [Value, Value][] }
  /** A floating-point number that is whole ("2.0"), or else "inf", "-inf" or "nan". */
  | { $float: string }
  /** A whole number of 2^53 or more either way, in decimal. */
  | { $int: string }
  /** An object: the short name of its class, and its fields. A member of an enum has the one field `name`. */
  | { $object: string; fields: Record<string, Value> }
  /** What has no form here, such as a function, a cycle or a value too large to send. It equals nothing. */
  | { $other: string; text: string };

/** A value that a spec asks for. `$oneOf` and `$near` can stand at any depth. */
export type Expected =
  | Value
  | Expected[]
  | { $tuple: Expected[] }
  | { $set: Expected[] }
  | { $map: [Expected, Expected][] }
  | { $object: string; fields: Record<string, Expected> }
  | { $oneOf: Expected[] }
  | { $near: number; within: number };

/** The values directly inside a value. */
export function partsOf(value: Expected): Expected[] {
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value;
  if ('$map' in value) return value.$map.flat();
  if ('$object' in value) return Object.values(value.fields);
  return '$tuple' in value ? value.$tuple : '$set' in value ? value.$set : '$oneOf' in value ? value.$oneOf : [];
}

/** The type of the first part of a value that cannot be compared, if there is one. */
export function incomparable(value: Expected): string | undefined {
  if (typeof value === 'object' && value !== null && '$other' in value) return value.$other;
  return partsOf(value).map(incomparable).find(Boolean);
}

/** A finite number as source code has it. */
export function numeralOf(value: Value): string | undefined {
  if (typeof value === 'number') return String(value);
  if (value === null || typeof value !== 'object') return undefined;
  if ('$int' in value) return value.$int;
  if (!('$float' in value) || !Number.isFinite(Number(value.$float))) return undefined;
  return value.$float.replace(/^-?\d+$/, '$&.0');
}
