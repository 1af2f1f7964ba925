/** Gives a whole number from 0 to `count - 1`. */
export type Random = (count: number) => number;

/** A 32-bit counter through an integer hash: equal seeds give equal numbers everywhere. */
export function seeded(seed: string): Random {
  let state = 0;
  for (const char of seed) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193) + 1;
  return (count) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return Math.floor((((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * count);
  };
}

export function shuffled<T>(items: T[], random: Random): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random(left.length), 1));
}
