import { delimiter, dirname } from 'node:path';
import { afterEach, describe, vi } from 'vitest';
import { expectConformance } from '../../testing/conformance.js';
import { testWith } from '../../testing/tools.js';
import { expectAsPlain, quickSamples } from './testing/differential.js';
import { expectVerdicts } from './testing/verdicts.js';

function testOn(version: number, name: string, body: () => Promise<unknown>): void {
  const javac = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/jdk-${version}/bin/javac`;
  testWith(javac)(name, () => {
    vi.stubEnv('PATH', dirname(javac) + delimiter + process.env.PATH);
    return body();
  });
}

afterEach(() => vi.unstubAllEnvs());

describe.each([11, 25])('JDK %i', (version) => {
  testOn(version, 'programs run as they do plainly', () => expectAsPlain(quickSamples));

  testOn(version, 'traces, and a stuck loop', () => expectConformance('java', {}, ['traces']));

  testOn(version, 'calls, draws and counts, beside a scratch file', () =>
    expectVerdicts(
      {
        'Main.java': `public class Main {
          static int roll() { return java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 7); }
          static int legs(Dog dog) { return dog.legs + roll(); }
        }`,
        'Animals.java': 'class Cat {} class Dog extends Cat { int legs = 4; }',
        'Scratch.java': 'class Scratch { Absent absent; }',
      },
      [[{ call: 'd = Dog()\nlegs(d)', draws: [{ from: '1..6', pick: [6] }], returns: 10, calls: { roll: 1 } }]],
    ),
  );
});

testOn(11, 'before Java 25, main must be static', () =>
  expectVerdicts({ 'Main.java': 'public class Main { public void main(String[] args) {} }' }, [
    [{}, /main must be static/],
  ]),
);

testOn(25, 'a compact source file, with IO, records and functions that are not static', () =>
  expectVerdicts(
    {
      'Main.java': `record Point(int x, List<Long> ys) {}
        int count;
        Point moved(Point from) { count++; return new Point(from.x() + 1, from.ys()); }
        void main() { IO.println(IO.readln("Name? ") + new Random().nextInt(1, 7) + IO.readln()); }`,
    },
    [
      [{ transcript: 'Name? <<Zoë>>\n<<{eof}>>\nZoë3null\n', draws: [{ from: '1..6', pick: [3] }] }],
      [
        {
          call: 'p = Point(1, [2])\nmoved(p)',
          variables: { count: 4 },
          returns: { $object: 'Point', fields: { x: 2, ys: [2] } },
          after: { count: 5 },
        },
      ],
    ],
  ),
);

testOn(25, 'main may be inherited, and belong to an object', () =>
  expectVerdicts(
    {
      'Main.java': 'public class Main extends Base {} class Base { void main(String[] args) { IO.println(args[0]); } }',
    },
    [[{ args: ['a'], transcript: 'a\n' }]],
  ),
);
