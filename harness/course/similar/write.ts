import { put } from '../folder/disk.js';
import type { Store } from '../folder/store.js';
import { csvOf } from '../sheets/csv.js';
import type { Compared } from './compare.js';
import { matchesOf, type Pair } from './pairs.js';

/** What `review` shows. */
const mostShown = { pairs: 500, matches: 100 };

const rounded = (similarity: number): number => Number(similarity.toFixed(3));
const sideOf = ({ student, work }: Compared): object => ({ id: student.id, work });

export function writeSimilarity(store: Store, pairs: Pair<Compared>[]): void {
  const header = ['id_a', 'id_b', 'similarity', 'name_a', 'name_b', 'shared_fingerprints'];
  const records = pairs.map(({ a, b, similarity, shared }) => [
    ...[a.student.id, b.student.id, rounded(similarity)],
    ...[a.student.name, b.student.name, shared],
  ]);
  const shown = pairs.slice(0, mostShown.pairs).map(({ a, b, similarity }) => ({
    a: sideOf(a),
    b: sideOf(b),
    similarity: rounded(similarity),
    matches: matchesOf(a, b).slice(0, mostShown.matches),
  }));
  put(store.path('similarity.csv'), csvOf([header, ...records]));
  put(store.path('similarity.json'), `${JSON.stringify({ format: 1, pairs: shown })}\n`);
}
