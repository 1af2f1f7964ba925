import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { packageFile } from '../../../host/system/package.js';
import type { PlainProgram } from '../../../testing/plain-run.js';

type Stored = Pick<PlainProgram, 'files' | 'lines' | 'args'>;

/** The programs in fixtures/differential/LANGUAGE, by name. */
export function storedPrograms(
  language: string,
  commands: (main: string) => Pick<PlainProgram, 'build' | 'run'>,
): [string, PlainProgram][] {
  const folder = packageFile('fixtures', 'differential', language);
  return readdirSync(folder)
    .flatMap((file) => Object.entries<Stored>(parse(readFileSync(join(folder, file), 'utf8'))))
    .map(([name, program]) => {
      const [main = ''] = Object.keys(program.files);
      return [name, { ...program, language, main, ...commands(main) }];
    });
}

export const javascriptPrograms = storedPrograms('javascript', (main) => ({ run: `${process.execPath} ${main}` }));
