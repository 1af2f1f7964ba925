/**
 * A value of any language, as JSON. Lists and arrays are arrays; None, null and undefined are null.
 * `$float` is a floating-point number that is whole or not finite, in a language that tells the types apart.
 * `$other` names a type that has no form here, with the text that its language shows for the value.
 */
export type Value =
  | null
  | boolean
  | number
  | string
  | Value[]
  | { $tuple: Value[] }
  | { $map: [Value, Value][] }
  | { $float: string }
  | { $other: string; text: string };
