/** Seeded fuzzing. STEPGRADE_FUZZ multiplies the number of inputs, and STEPGRADE_FUZZ_SEED gives other ones. */
import fc from 'fast-check';
import { test } from 'vitest';
import { stopSearch } from '../host/system/stop-search.js';

const scale = Number(process.env.STEPGRADE_FUZZ ?? 1);
const seed = Number(process.env.STEPGRADE_FUZZ_SEED ?? 1);

/** A test that `holds` does not throw for any of `count` inputs. */
export function fuzz<T>(name: string, count: number, inputs: fc.Arbitrary<T>, holds: (input: T) => unknown): void {
  const property = fc.asyncProperty(inputs, async (input) => void (await ending(() => holds(input))));
  test(name, () => fc.assert(property, { seed, numRuns: count * scale }), 120_000 * scale);
}

/** Turns a hang before the first `await` of `work` into a failure, which shows its input. */
export function ending<T>(work: () => T): T {
  const outcome = stopSearch(work);
  if (!outcome) throw new Error('This input hangs.');
  return outcome.value;
}

/** Text made of these pieces. Now and then one comes many times over, which is what slow parsing needs. */
export function soup(pieces: string[], mostPieces = 12): fc.Arbitrary<string> {
  const times = fc.oneof({ arbitrary: fc.constant(1), weight: 30 }, fc.constantFrom(2, 40, 250));
  const unit = fc.tuple(fc.constantFrom(...pieces), times).map(([piece, count]) => piece.repeat(count));
  return fc.array(unit, { maxLength: mostPieces, size: 'max' }).map((all) => all.join(''));
}

/** Changes bytes: each edit takes some out, and puts some in their place. */
export const damage: fc.Arbitrary<(data: Uint8Array) => Uint8Array> = fc
  .array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), { minLength: 1, maxLength: 3 })
  .map((edits) => {
    const edited = (data: Uint8Array): Uint8Array =>
      edits.reduce((sofar, [place, length, put]) => {
        const at = place % (sofar.length + 1);
        return Buffer.concat([sofar.subarray(0, at), put, sofar.subarray(at + length)]);
      }, data);
    return Object.assign(edited, { [fc.toStringMethod]: () => fc.stringify(edits) });
  });
