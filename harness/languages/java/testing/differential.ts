import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { packageFile } from '../../../host/system/package.js';
import { expectEachAsPlain, type PlainProgram } from '../../../testing/plain-run.js';

export interface Sample {
  main: string;
  members?: string;
  files?: Record<string, string>;
  lines?: string[];
  args?: string[];
  /** It is tried in the run tier, and on other JDKs. */
  quick?: boolean;
  /** It must be the main class itself. */
  alone?: boolean;
}

const folder = packageFile('fixtures', 'differential', 'java');
export const samples = readdirSync(folder).flatMap((name) =>
  Object.entries<Sample>(parse(readFileSync(join(folder, name), 'utf8'))),
);
export const quickSamples = samples.filter(([, { quick }]) => quick);

const imports = ['io', 'nio.file', 'util', 'util.concurrent', 'util.stream'].map((name) => `import java.${name}.*;`);

const classOf = (name: string, { main, members = '' }: Sample): string =>
  `class ${name} {\n${members}\npublic static void main(String[] args) throws Exception {\n${main}\n} }\n`;

const programOf = (source: string, files?: Sample['files']): PlainProgram => ({
  language: 'java',
  main: 'Main.java',
  files: { ...files, 'Main.java': `${imports.join(' ')}\npublic ${source}` },
  build: 'javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 *.java',
  run: 'java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC Main',
});

export const expectAsPlainAlone = (name: string, sample: Sample): Promise<void> =>
  expectEachAsPlain(programOf(classOf('Main', sample), sample.files), [[name, sample]]);

/** Compiling takes far longer than running, so the samples are classes of one program. */
export function expectAsPlain(some: [string, Sample][], traced = false): Promise<void> {
  const main = some.map((_, index) => `if (args[0].equals("${index}")) Sample${index}.main(args);`).join('\n');
  const classes = some.map(([, sample], index) => classOf(`Sample${index}`, sample));
  const files = Object.assign({}, ...some.map(([, sample]) => sample.files));
  return expectEachAsPlain({ ...programOf([classOf('Main', { main }), ...classes].join(''), files), traced }, some);
}
