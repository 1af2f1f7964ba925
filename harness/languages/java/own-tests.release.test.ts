import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { casesOf, gradeFiles } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const half = (body: string): string => `public class Half { static int of(int n) { return ${body}; } }`;
const jar = (name: string): Buffer => readFileSync(`/usr/share/java/${name}.jar`);

function lab(program: object, item: object, files: Record<string, string | Buffer>): string {
  const spec = {
    'assignment.yaml': stringify({ format: 1, title: 'Lab', programs: [program], provided: 'provided' }),
    'a.yaml': stringify({ format: 1, step: 'A', title: 'All', points: 1, cases: [{ name: 'it', ...item }] }),
  };
  const inLab = Object.entries({ ...spec, ...files }).map(([path, data]) => [`lab/${path}`, data]);
  return join(scratch(Object.fromEntries(inLab)), 'lab');
}

testWith('javac')(
  "JUnit 4 tests run from the course's jars, on the course's versions and not the student's",
  async () => {
    const assignment = lab(
      { language: 'java', main: 'HalfTest.java' },
      { tests: { correct: 'right', faulty: ['down'] } },
      {
        'provided/junit4.jar': jar('junit4'),
        'provided/hamcrest.jar': jar('hamcrest'),
        'right/Half.java': half('(n + 1) / 2'),
        'down/Half.java': half('n / 2'),
      },
    );
    const grade = async (check: string): Promise<unknown> => {
      const test = `class Helper {}\npublic class HalfTest { @org.junit.Test public void half() {\n assert ${check}; } }`;
      const files = { 'src/test/java/HalfTest.java': test, 'src/main/java/Half.java': half('0') };
      const [item] = casesOf(await gradeFiles(assignment, files));
      return [item?.status, item?.location?.line];
    };
    expect(await grade('Half.of(3) == 2')).toEqual(['passed', undefined]);
    expect(await grade('Half.of(3) == 1')).toEqual(['failed', 3]);
  },
);

testWith('javac')(
  "the course's main class drives a student's class, and wins over a copy in another folder",
  async () => {
    const driver = (text: string): string =>
      `public class Driver { public static void main(String[] args) { System.out.println("${text}" + Half.of(4)); } }`;
    const assignment = lab(
      { language: 'java', main: 'Half.java' },
      { transcript: 'given 2\n' },
      { 'provided/Driver.java': driver('given ') },
    );
    const result = await gradeFiles(assignment, { 'Half.java': half('n / 2'), 'copy/Driver.java': driver('own ') });
    expect(result.score).toBe(1);
  },
);
