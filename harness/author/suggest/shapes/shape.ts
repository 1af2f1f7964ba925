import type { Value } from '../../../core/model/value.js';
import type { Random } from '../../../core/support/random.js';
import type { Kind, Site } from '../features.js';

/** What the solution and the assignment say of an argument or a prompt. */
export interface Clues {
  /** The numbers that it is compared with, and their neighbours where the comparison is of size. */
  compared: number[];
  /** Every number in a condition. It may be compared with something that is worked out from the input. */
  numbers: number[];
  /** The numbers that its length is compared with, and their neighbours. */
  lengths: number[];
  /** The solution answers it with one of a few fixed verdicts, such as true or "Invalid". */
  isJudged?: boolean;
  /** The texts that it is compared with, or looked up by. */
  texts: string[];
  /** The code that declares or reads it. */
  declared: string;
  /** Numbers the comparisons that it takes part in. */
  meets: number[];
  /** Lists of words or numbers that it may come from: pools, and the lines of files. */
  pools: string[][];
  /** The names of files, which must stay as they are. */
  files: string[];
}

export const noClues: Clues = {
  compared: [],
  numbers: [],
  lengths: [],
  texts: [],
  declared: '',
  meets: [],
  pools: [],
  files: [],
};

export interface Setting extends Site {
  clues: Clues;
  /** It lies inside a list or a text. */
  isInner?: boolean;
}

export type Order = <T>(items: T[]) => T[];

export type Scalar = number | string;

/** The state of one input in the making. */
export interface Making {
  random: Random;
  /** Chance would miss some of many constants, so every third input takes the next one. This is its place among them. */
  constant?: number | undefined;
  /** Whether to give the input this feature: if an example has it, and now and then in the search for edges. */
  may(site: Site, kind: Kind): boolean;
  /** What the input holds so far. Faults hide where two parts are equal. */
  used: Scalar[];
  lengths: Map<string, number>;
}

export const withConstant = (making: Making, index: number): Making =>
  index % 3 === 0 ? { ...making, constant: index / 3 } : making;

export type Note = (site: Site, kind: Kind, other?: Site) => void;

/** What one part offers for comparison with another. */
export interface Measure {
  site: Site;
  scalar?: Scalar;
  length?: number;
  members?: Scalar[];
}

/** What the examples have at one site. A value that it makes is only a candidate: its features decide. */
export interface Shape {
  make(making: Making): Value;
  /** Notes each feature of the value. */
  see(value: Value, note: Note): Measure[];
  /** Values that are a step simpler, the simplest first. */
  simpler(value: Value): Value[];
  /** The value with each list in it in another order. */
  reordered(value: Value, order: Order): Value;
}

export const pick = <T>(items: readonly T[], random: Random): T => items[random(items.length)] as T;
export const distinct = <T>(items: T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

export const inside = (outer: Setting, step: string | number, name: string): Setting => ({
  ...outer,
  path: `${outer.path}/${step}`,
  name,
  isInner: true,
});

/** Only what the examples have. */
export function oneOf(samples: Value[], site: Site): Shape {
  const known = new Set(samples.map((sample) => JSON.stringify(sample)));
  return {
    make: ({ random }) => pick(samples, random),
    see(value, note) {
      if (!known.has(JSON.stringify(value))) note(site, 'unlike');
      return [];
    },
    simpler: () => [],
    reordered: (value) => value,
  };
}

/** Values of several forms, each with its own shape. A form that no example has is barred. */
export function either(
  shapes: Map<string, Shape>,
  forms: string[],
  formOf: (value: Value) => string,
  site: Site,
): Shape {
  const shapeOf = (value: Value): Shape => shapes.get(formOf(value)) ?? oneOf([], site);
  return {
    make: (making) => (shapes.get(pick(forms, making.random)) as Shape).make(making),
    see: (value, note) => shapeOf(value).see(value, note),
    simpler: (value) => shapeOf(value).simpler(value),
    reordered: (value, order) => shapeOf(value).reordered(value, order),
  };
}

/** A shape for values that are written in another way, such as the numbers in a line of text. */
export function writtenAs(
  shape: Shape,
  read: (value: Value) => Value,
  write: (value: Value, like: Value | undefined, making?: Making) => Value,
): Shape {
  return {
    make: (making) => write(shape.make(making), undefined, making),
    see: (value, note) => shape.see(read(value), note),
    simpler: (value) => shape.simpler(read(value)).map((other) => write(other, value)),
    reordered: (value, order) => write(shape.reordered(read(value), order), value),
  };
}
