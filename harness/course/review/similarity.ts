import * as z from 'zod';
import { UsageError } from '../../core/support/errors.js';
import { contentsOf } from '../folder/disk.js';
import type { Store } from '../folder/store.js';

const side = z.object({ id: z.string(), work: z.string() });
const span = z.object({ file: z.string(), from: z.int(), to: z.int() });
const pair = z.object({ a: side, b: side, similarity: z.number(), matches: z.array(z.object({ a: span, b: span })) });

export type Pair = z.infer<typeof pair>;

/** What `similar` found. A file that is absent or damaged gives nothing, and the page says how to make it. */
export function pairsIn(store: Store): Pair[] | undefined {
  try {
    return z.object({ pairs: z.array(pair) }).parse(JSON.parse(String(contentsOf(store.path('similarity.json')))))
      .pairs;
  } catch {
    return undefined;
  }
}

export function pairOf(store: Store, a: string, b: string): Pair {
  const found = pairsIn(store)?.find((other) => other.a.id === a && other.b.id === b);
  if (!found) throw new UsageError('This pair is no longer in similarity.json.');
  return found;
}
