import { afterEach, expect, vi } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

const bin = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/gcc-16/bin`;

async function verdicts(program: object, files: Record<string, string>): Promise<string[]> {
  const assignment = assignmentWith({ language: 'command', run: './main', ...program }, [{ exit: 3 }]);
  return casesOf(await gradeFiles(assignment, files, { sandbox: 'required' })).map(verdictOf);
}

afterEach(() => void vi.unstubAllEnvs());

testWith('bwrap', `${bin}/cc`)('a compiler in a conda environment works in the sandbox', async () => {
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  const files = { 'main.c': 'int main(void) { return __GNUC__ - 13; }' };
  expect(await verdicts({ main: 'main.c', build: 'cd . && cc main.c -o main' }, files)).toEqual(['passed']);
});

testWith('bwrap', 'rustc')('rustc works in the sandbox', async () => {
  const files = { 'main.rs': 'fn main() { std::process::exit(3); }' };
  expect(await verdicts({ main: 'main.rs', build: 'rustc main.rs' }, files)).toEqual(['passed']);
});
