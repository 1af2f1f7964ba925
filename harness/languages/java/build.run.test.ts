import { expect } from 'vitest';
import { assignmentWith, gradeFiles } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';
import { expectVerdicts } from './testing/verdicts.js';

const main = (body: string): string => `public static void main(String[] args) throws Exception { ${body} }`;

testWith('javac')(
  'a Maven project is built with its resources, without its tests and broken scratch files',
  async () => {
    const folder = 'shop/src/main/java/app';
    const read = 'new String(Main.class.getResourceAsStream("/words.txt").readAllBytes())';
    const files = {
      'notes.txt': '',
      'shop/pom.xml': '<project/>',
      'shop/src/main/resources/words.txt': 'pear',
      [`${folder}/Main.java`]: `package app; public class Main { ${main(`System.out.println(${read} + new Dog().say() + new Cat().say());`)} }`,
      [`${folder}/Animals.java`]: 'package app; class Cat { String say() { return "!"; } } class Dog extends Cat {}',
      [`${folder}/parts/Jar.java`]: 'package app.parts; public class Jar { int beans() { return 4; } }',
      [`${folder}/Scratch.java`]: 'package app; class Scratch { int a = ; }',
      'shop/old/Cat.java': 'package app; class Cat {}',
      'shop/src/test/java/app/Main.java': 'class Main { Absent absent; }',
    };
    const cases = [{ transcript: 'pear!!\n' }, { call: 'j = Jar()\nj.beans()', returns: 4 }];
    const program = { language: 'java', main: 'Main.java', files: ['Animals.java'] };
    const result = await gradeFiles(assignmentWith(program, cases), files);
    expect(result.score).toBe(2);
    expect(JSON.stringify(result)).not.toContain('is missing');
    expect(result.notes).toMatchObject([{ message: expect.stringContaining('Scratch.java does not compile') }]);
  },
);

testWith('javac')('where no file has the name, the compiler says which has the main method', async () => {
  const notes = '/* Game: void main(String[] args) */ public class Notes { String text = "void main("; }';
  const game = `public class Other { ${main('System.out.println("game");')} }`;
  await expectVerdicts({ 'Notes.java': notes, 'Game.java': game }, [[{ transcript: 'game\n' }]]);
  await expect(expectVerdicts({ 'A.java': `class A { ${main('')} }`, 'Game.java': game }, [[{}]])).rejects.toThrow(
    /not clear which file to grade: A\.java or Game\.java/,
  );
});

testWith('javac')('an error in a file that is needed is shown, and names its symbol', async () => {
  const files = {
    'Main.java': `public class Main { ${main('new Dog();')} }`,
    'A.java': 'class A { int a = ; }',
    'Animals.java': 'class Dog {\n int legs = numbr; }',
  };
  const [item] = await expectVerdicts(files, [[{}, /cannot find symbol: variable numbr/]]);
  expect(item?.location).toMatchObject({ file: 'Animals.java', line: 2 });
});
