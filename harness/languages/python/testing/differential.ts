import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../../host/system/package.js';
import { runBothWays } from '../../../testing/plain-run.js';
import { testWith } from '../../../testing/tools.js';

interface Sample {
  name: string;
  source: string;
  files?: Record<string, string>;
  lines?: string[];
  args?: string[];
  /** It is tried in the quicker tier too. */
  quick?: boolean;
}

const folder = packageFile('fixtures', 'differential', 'python');

export const samples: Sample[] = readdirSync(folder).flatMap((file) =>
  parse(readFileSync(`${folder}/${file}`, 'utf8')),
);

export function testAgainstPlainRun(python: string, { name, source, files, lines, args }: Sample): void {
  testWith(python)(name, async () => {
    const program = { language: 'python', main: 'main.py', files: { 'main.py': source, ...files }, lines, args };
    const { plain, graded } = await runBothWays({ ...program, run: `${python} main.py` }, { python });
    expect(plain.printed).not.toBe('');
    expect(graded).toEqual(plain);
  });
}
