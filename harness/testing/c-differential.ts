import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../host/system/package.js';
import { runBothWays } from './plain-run.js';

type Language = 'c' | 'cpp';
type Programs = Record<string, { source: string; lines?: string[]; args?: string[] }>;

const include = (names: string): string => names.replace(/(\S+) ?/g, '#include <$1>\n');
const heads = {
  c: include(
    'errno.h locale.h pthread.h setjmp.h signal.h stdio.h stdlib.h string.h sys/wait.h time.h unistd.h wchar.h',
  ),
  cpp: `${include('algorithm condition_variable fstream iostream random sstream thread vector')}using namespace std;\n`,
};

export const programsIn = (language: Language): Programs =>
  parse(readFileSync(packageFile('fixtures', 'differential', 'c', `${language}.yaml`), 'utf8'));

export async function expectAsPlain(language: Language, name: string): Promise<void> {
  const { source, ...input } = programsIn(language)[name] as Programs[string];
  const main = `main.${language}`;
  const { plain, graded } = await runBothWays({
    ...input,
    language,
    main,
    files: { [main]: heads[language] + source },
    build: `${language === 'c' ? 'cc' : 'c++'} ${main} -pthread`,
    run: './a.out',
  });
  expect(graded).toEqual(plain);
}
