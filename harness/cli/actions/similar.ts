import { inert, plural } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { listed } from '../../course/grading/summary.js';
import { compareClass } from '../../course/similar/compare.js';
import { writeSimilarity } from '../../course/similar/write.js';
import { typedPath } from '../../host/system/typed-path.js';

export async function runSimilar(folder: string): Promise<void> {
  const graded = await GradedClass.open(folder);
  const { compared, pairs, skipped } = await compareClass(graded);
  writeSimilarity(graded.store, pairs);
  const closest = pairs
    .slice(0, 10)
    .map(({ a, b, similarity }) => `${similarity.toFixed(2)}  ${a.student.id} and ${b.student.id}`);
  const lines = [
    `Compared ${plural(compared, 'submission')}, without the course's own code and what most of the class shares.`,
    ...listed('Not compared', skipped),
    ...(pairs.length > 0 ? listed('Most alike', closest) : ['No two have more than that in common.']),
    'Likeness is no proof of copying: short programs, and students taught alike, look alike.',
    `Wrote ${graded.store.path('similarity.csv')}. To see pairs side by side: stepgrade review ${typedPath(folder)}`,
  ];
  process.stdout.write(`${inert(lines.join('\n'))}\n`);
}
