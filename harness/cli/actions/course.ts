import { oneLine } from '../../core/support/text.js';
import { writeCourse } from '../../course/term/write.js';

export async function runCourse(folder: string): Promise<void> {
  process.stdout.write(`${(await writeCourse(folder)).map(oneLine).join('\n')}\n`);
}
