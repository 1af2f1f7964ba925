import { expect, test } from 'vitest';
import { assignmentWith, casesOf, gradeFiles } from '../../../testing/programs.js';

/** The body of main, what it must print for each input, and the cause. The line marked "here" must be the one shown. */
const programs = {
  prompt: [
    'scanf("%d", &a);\n printf("Type a number: "); // here\n printf("%d\\n", a);',
    { 3: 3 },
    /"Type a number:", which no case/,
  ],
  label: ['scanf("%d", &a);\n if (a)\n printf("Largest: %d\\n", a); // here', { 3: 3 }, /"Largest:", which no case/],
  decimals: [
    'scanf("%d", &a);\n printf("%f\\n", a / 3.0); // here',
    { 2: '0.67' },
    /6 decimals, and its format must give 2/,
  ],
  zeros: ['scanf("%d", &a);\n printf("%d:%d\\n", a / 60, a % 60); // here', { 61: '01:01' }, /writes it as 1, .* 01/],
  slash: ['scanf("%d", &a);\n printf("%d/n", a); // here', { 3: 3 }, /backslash/],
  order: ['scanf("%d", &a);\n printf("%d %d\\n", a * a, a + 7); // here', { 5: '12 25' }, /"12" must come before "25"/],
  twice: [
    'scanf("%d", &a);\n if (a > 5) puts("6");\n if (a < 2) // here\n puts("1");\n else\n puts("2");',
    { 9: 6 },
    /right without what line \d+ prints/,
  ],
  passes: [
    'scanf("%d", &a);\n for (b = 0; b <= a; b++) // here\n printf("%d\\n", b);',
    { 1: 1, 2: '1\n2' },
    /one pass too early, so "0"/,
  ],
  inside: [
    'scanf("%d", &a);\n while (a) { b += a--;\n printf("%d\\n", b); // here\n }',
    { 2: 3, 3: 6 },
    /print after the loop/,
  ],
  branch: [
    'scanf("%d", &a);\n if (a * a < a) // here\n puts("yes");',
    { 7: 'yes' },
    /would print "yes", but the run does not/,
  ],
  start: [
    'int least = 0; // here\n while (scanf("%d", &a) == 1) if (a < least) least = a;\n printf("%d\\n", least);',
    { '4 3 9': 3 },
    /least starts at 0/,
  ],
  division: [
    'scanf("%d", &a);\n double half = a / 2; // here\n printf("%.1f\\n", half);',
    { 5: 2.5 },
    /a \/ 2.* whole numbers/,
  ],
  zero: ['scanf("%d", &a);\n printf("%d\\n", a % b); // here', { 5: 1 }, /b is 0/],
  stuck: [
    'scanf("%d", &a);\n while (b < a) // here\n { int x; scanf("%d", &x); }',
    { '1 5': 5 },
    /Nothing in the loop on line 4 changes b or a/,
  ],
  assigns: ['scanf("%d", &a);\n if (a = 3) // here\n b = 1;\n printf("%d\\n", b);', { 5: 0 }, /has = in a condition/],
  address: ['scanf("%d", a); // here\n printf("%d\\n", a);', { 5: 5 }, /put & before/],
  comma: ['int m;\n scanf("%d,%d", &a, &m); // here\n printf("%d\\n", a + m);', { '4 2': 6 }, /read nothing into m/],
  string: [
    'char s[20];\n while ((a = getchar()) != EOF)\n s[b++] = a; // here\n puts(s);',
    { ab: 'ab' },
    /nothing there puts a \\0/,
  ],
  origin: ['scanf("%d", &a);\n b = a / 360; // here\n printf("%d:%d\\n", a, b);', { 3600: '3600:1' }, /wrong line/],
  filled: [
    'char s[9]; int c;\n while (b < 8 && (c = getchar()) != \'\\n\') // here\n s[b++] = c;\n printf("%d\\n", b);',
    { ab: 2 },
    /reads until a newline, but this input ends without one/,
  ],
  item: [
    'int s[9];\n s[0] = 4;\n scanf("%d", &a);\n printf("%d\\n", s[a]); // here',
    { 1: 4 },
    /uses s\[1\] before .* Either the index is wrong/,
  ],
  joined: [
    'scanf("%d", &a);\n for (b = 1; b <= a; b++)\n printf("%d", b); // here',
    { 2: '1\n2' },
    /lacks a newline after "1"/,
  ],
  unended: [
    "char s[20]; int c;\n while ((c = getchar()) != '\\n') // here\n s[b++] = c;",
    { ab: 'ab' },
    /reads until a newline, but this input ends without one/,
  ],
};

async function firstFailure(body, runs) {
  const source = `#include <stdio.h>\nint main(void) { int a = 0, b = 0;\n${body}\n}\n`;
  const cases = Object.entries(runs).map(([typed, printed]) => ({
    stdin: { exactly: typed },
    transcript: `${printed}\n`,
  }));
  const lab = assignmentWith({ language: 'c', main: 'main.c' }, cases, { limits: { cpuSeconds: 0.1 } });
  return casesOf(await gradeFiles(lab, { 'main.c': source })).find(({ status }) => status === 'failed');
}

test.each(Object.entries(programs))(
  'a C program is told its line and its cause: %s',
  async (_, [body, runs, cause]) => {
    const { message, location } = await firstFailure(body, runs);
    expect([message, location.source]).toEqual([expect.stringMatching(cause), expect.stringContaining('// here')]);
  },
);

test('a text that is only in the wrong branch, and an assignment that is meant, are not blamed', async () => {
  const body = 'while (a = getchar() + 1) b++;\n if (b > 1) // here\n puts("too long");\n else printf("%d\\n", b);';
  const { message, location } = await firstFailure(body, { a: 1, b: 1, ab: 2 });
  expect([message, location.source]).toEqual([
    expect.not.stringMatching(/no case asks|has =/),
    expect.stringContaining('// here'),
  ]);
});
