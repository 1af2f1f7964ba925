import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packageFile } from '../host/system/package.js';
import { expectEachAsPlain } from './plain-run.js';

type Language = 'c' | 'cpp';
/** A sample that is `alone` would change the others in its program. */
type Programs = Record<string, { source: string; lines?: string[]; args?: string[]; alone?: boolean }>;

const include = (names: string): string => names.replace(/(\S+) ?/g, '#include <$1>\n');
const heads = {
  c: include(
    'errno.h locale.h pthread.h setjmp.h signal.h stdio.h stdlib.h string.h sys/wait.h time.h unistd.h wchar.h',
  ),
  cpp: `${include('algorithm condition_variable fstream iostream random sstream thread vector')}using namespace std;\n`,
};

export const programsIn = (language: Language): Programs =>
  parse(readFileSync(packageFile('fixtures', 'differential', 'c', `${language}.yaml`), 'utf8'));

/** Compiling takes far longer than running, so the `main` of each sample becomes a function of one program. */
export function expectAsPlain(language: Language, names: string[]): Promise<void> {
  const all = programsIn(language);
  const samples = names.map((name): [string, Programs[string]] => [name, all[name] as Programs[string]]);
  const functions = samples.map(([, { source }], index) =>
    source.replace(/int main\(.*?\)(.*)\}\s*$/s, `int sample${index}(int argc, char **argv)$1 return 0; }\n`),
  );
  const calls = names.map((_, index) => `if (atoi(argv[1]) == ${index}) return sample${index}(argc - 1, argv + 1);`);
  const source = `${heads[language]}${functions.join('')}int main(int argc, char **argv) { ${calls.join('\n')} }`;
  const main = `main.${language}`;
  const build = `${language === 'c' ? 'cc' : 'c++'} ${main} -pthread`;
  return expectEachAsPlain({ language, main, files: { [main]: source }, build, run: './a.out' }, samples);
}
