import { expect, test } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

const cases = [
  { call: "items = [1]\ngrow(items, 'a')", returns: 'a2', after: { items: [1, 2] } },
  { call: "pet = Pet('Rex')\npet.feed(2)", after: { 'pet.name': 'Rex', 'pet.meals': 2 } },
  { call: 'bump()', variables: { total: 4 }, after: { total: 5 } },
  { call: 'gorw()' },
];
const verdicts = ['passed', 'passed', 'passed', expect.stringContaining('There is one named grow')];
const grade = async (program, source, list = cases) =>
  casesOf(await gradeFiles(assignmentWith(program, list), { [program.main]: source }));

const script = `let total = 0;
function grow(items, label) { items.push(2); return label + items.length; }
class Pet { constructor(name) { this.name = name; this.meals = 0; } feed(meals) { this.meals += meals; } }
const bump = () => { total++; };
function main() { while (true) readlineSync.question(); }
main();`;

test.each([
  `const readlineSync = require('readline-sync');\n${script}`,
  `import readlineSync from 'readline-sync';\nexport ${script}`,
])('JavaScript functions, objects and variables are reached without the game starting (%#)', async (source) =>
  expect((await grade({ language: 'javascript', main: 'main.js' }, source)).map(verdictOf)).toEqual(verdicts),
);

test("readline-sync's own prompts work, and a program that reads one key gets one", async () => {
  const source = `const { keyInYN, keyInYNStrict, questionInt, prompt } = require('readline-sync');
console.log(keyInYN('A?'), keyInYNStrict('B?'), questionInt('C? '), prompt());`;
  const transcript =
    'A? [y/n]: <<yes>>\nB? [y/n]: <<x>>\n<<no>>\nC? <<many>>\nInput valid number, please.\nC? <<3>>\n> <<hi>>\ntrue false 3 hi\n';
  expect((await grade({ language: 'javascript', main: 'main.js' }, source, [{ transcript }])).map(verdictOf)).toEqual([
    'passed',
  ]);
});

test('JavaScript failures point at the line', async () => {
  const program = { language: 'javascript', main: 'main.js' };
  const [wrong] = await grade(program, "console.log('a');\nconsole.log('x');", [{ transcript: 'a\nb\n' }]);
  const [greedy] = await grade(program, "const io = require('readline-sync');\n\nio.question();", [{}]);
  const [broken] = await grade(program, 'let a;\nlet b = ;', [{}]);
  expect([wrong, greedy, broken].map(({ location }) => location.line)).toEqual([2, 3, 2]);
});

testWith('javac')('Java methods, objects and fields are reached', async () => {
  const source = `import java.util.*;
public class Main {
    private static int total = 0;
    static String grow(List<Integer> items, char label) { items.add(2); return "" + label + items.size(); }
    static void bump() { total++; }
    static double mean(int[] numbers) { return Arrays.stream(numbers).average().orElse(0); }
    public static void main(String[] args) { new Scanner(System.in).nextLine(); }
}
class Pet { String name; int meals; Pet(String name) { this.name = name; } void feed(int more) { meals += more; } }`;
  const more = [
    { call: 'Main.mean([1, 2])', returns: 1.5 },
    { call: 'bump(1)' },
    { call: 'bump()', calls: { bump: 1 } },
  ];
  expect((await grade({ language: 'java', main: 'Main.java' }, source, [...cases, ...more])).map(verdictOf)).toEqual([
    ...verdicts,
    'passed',
    expect.stringContaining('has 0 parameters, but it must take 1'),
    'passed',
  ]);
});

for (const [language, main, tools, source] of [
  ['python', 'main.py', ['python3'], 'import random\ndef roll(): return random.randint(1, 6)\nfirst = roll()'],
  ['javascript', 'main.js', [], 'const roll = () => Math.ceil(Math.random() * 6);\nconst first = roll();'],
  [
    'java',
    'Main.java',
    ['javac'],
    'public class Main { static int first = roll(); static int roll() { return 1 + (int) (Math.random() * 6); } }',
  ],
]) {
  testWith(...tools)(`in ${language}, a draw while loading does not use up the call's`, async () => {
    const rolls = [1, 6].map((pick) => ({ call: 'roll()', draws: [{ from: '1..6', pick: [pick] }], returns: pick }));
    expect((await grade({ language, main }, source, rolls)).map(verdictOf)).toEqual(['passed', 'passed']);
  });
}

testWith('cc')('a compile error is a grade that shows its lines, for a call too', async () => {
  const assignment = assignmentWith({ language: 'c', main: 'main.c' }, [{}, { call: 'f()' }]);
  const result = await gradeFiles(assignment, { 'main.c': 'int main(void) {\n  first = 1;\n  return second;\n}\n' });
  expect([result.score, result.maxScore]).toEqual([0, 2]);
  expect(casesOf(result)[0].evidence.places.map(({ location }) => location.source)).toEqual([
    'first = 1;',
    'return second;',
  ]);
});
