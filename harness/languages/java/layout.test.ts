import { expect, test } from 'vitest';
import { describeRepair } from '../../core/feedback/repairs.js';
import { textFile } from '../../core/model/file.js';
import type { Submission } from '../../core/model/submission.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { parserFor } from '../../host/syntax/parser.js';

const prepare = (...paths: string[]): Promise<Submission> =>
  prepareSubmission(
    { files: paths.map((path) => textFile(path, `// ${path.length}`)), repairs: [] },
    [{ language: 'java', main: 'Main.java', files: ['Jar.java'] }],
    parserFor,
  );

test("the project's own source folder wins over a stray copy and a test, and listed files are found in any package", async () => {
  const { program, repairs } = await prepare(
    'README.md',
    'lab/pom.xml',
    'lab/src/java/Jar.java',
    'lab/src/java/Main.java',
    'lab/src/main/java/app/Main.java',
    'lab/src/main/java/parts/Jar.java',
    'lab/src/test/java/app/more/Main.java',
  );
  expect(program).toMatchObject({ main: 'src/main/java/app/Main.java', files: ['src/main/java/parts/Jar.java'] });
  expect(repairs.map(describeRepair)).toEqual([
    'Graded lab/src/main/java/app/Main.java, and not lab/src/java/Main.java.',
    'Graded the folder lab/, and nothing outside it.',
  ]);
});

test('two main files of equal standing are not chosen between', async () => {
  await expect(prepare('a/Main.java', 'old/Main.java')).rejects.toThrow(/not clear which file/);
});

test('with no file of that name, the choice is left to the compiler', async () => {
  expect((await prepare('Board.java', 'Game (1).java', 'Jar.java')).program).toMatchObject({
    main: 'Board.java',
    alternatives: ['Game.java'],
  });
});

test('until then it is the file whose code uses the others, whatever a comment names', async () => {
  const files = [
    textFile('Board.java', 'class Board {} // for Game'),
    textFile('Game.java', 'class Game { Board b; }'),
  ];
  const programs = [{ language: 'java', main: 'Main.java', files: [] }];
  expect((await prepareSubmission({ files, repairs: [] }, programs, parserFor)).program.main).toBe('Game.java');
});
