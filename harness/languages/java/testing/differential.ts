import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../../host/system/package.js';
import { runBothWays } from '../../../testing/plain-run.js';

export interface Sample {
  main: string;
  members?: string;
  files?: Record<string, string>;
  lines?: string[];
  args?: string[];
  /** It is tried in the run tier, and on other JDKs. */
  quick?: boolean;
}

const folder = packageFile('fixtures', 'differential', 'java');
export const samples = readdirSync(folder).flatMap((name) =>
  Object.entries<Sample>(parse(readFileSync(join(folder, name), 'utf8'))),
);

const imports = ['io', 'nio.file', 'util', 'util.concurrent', 'util.stream'].map((name) => `import java.${name}.*;`);

export async function expectSameBothWays({ main, members = '', files, lines, args }: Sample): Promise<void> {
  const source = `${imports.join(' ')}
public class Main {
${members}
public static void main(String[] args) throws Exception {
${main}
} }`;
  const { plain, graded } = await runBothWays({
    language: 'java',
    main: 'Main.java',
    files: { ...files, 'Main.java': source },
    build: 'javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 *.java',
    run: 'java -XX:TieredStopAtLevel=1 Main',
    lines,
    args,
  });
  expect(graded).toEqual(plain);
}
