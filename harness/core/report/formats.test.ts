import { SaxesParser } from 'saxes';
import { Parser } from 'tap-parser';
import { expect, test } from 'vitest';
import { githubSummary } from './github.js';
import { formats, renderResult } from './index.js';

const awkward =
  'NUL\0 \x1b[2J\x9b ]]> <script>alert(1)</script> & "q" %0A \ud800\n::error::forged\n  ::stop-commands::x ##[error]old\rnot ok 9\n...\nBail out!';
const evidence = {
  action: ['f()'],
  dialogue: [{ printed: awkward, typed: 'a' }],
  subject: 'output',
  expected: 'fine\n',
  actual: awkward,
  stderr: awkward,
};
const failure = {
  status: 'failed',
  message: awkward,
  cause: awkward,
  location: { file: 'a,b:c.py', line: 3, source: awkward },
  evidence,
};
const secret = {
  ...failure,
  message: 'SECRET',
  cause: 'SECRET',
  hint: 'SECRET',
  location: { file: 'SECRET', line: 1 },
  evidence: { expected: 'SECRET', actual: 'SECRET' },
};
const cases = [
  { name: 'case #1', ...failure },
  { name: 'kept back', hidden: true, ...secret },
  { name: 'ok', status: 'passed' },
  { name: 'n/a', status: 'skipped', message: 'No.' },
];
const result = {
  ...{
    format: 1,
    assignment: 'lab',
    title: 'Lab',
    language: 'python',
    sandbox: 'none',
    seed: 1,
    score: 1,
    maxScore: 3,
    durationMs: 5,
  },
  repairs: [awkward],
  notes: [],
  steps: [
    { id: 'A', title: 'All', score: 1, maxScore: 3, cases },
    {
      id: 'style',
      title: 'Style',
      score: 0,
      maxScore: 0,
      cases: [{ name: 'advice', status: 'failed', message: 'Tidy up.', cause: 'untidy' }],
    },
  ],
};

test.each(Object.keys(formats))('%s shows nothing of a hidden case, and holds no control code', (format) => {
  const report = renderResult(result, format, { verbose: true });
  expect(report).not.toContain('SECRET');
  expect(report.replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
  expect(renderResult(result, format, { verbose: true, showHidden: true })).toContain('SECRET');
});

test('JUnit is well-formed XML with a verdict for each case', () => {
  const [tags, parser] = [[], new SaxesParser()];
  let text = '';
  parser.on('opentag', ({ name }) => tags.push(name));
  parser.on('text', (part) => {
    text += part;
  });
  parser.write(renderResult(result, 'junit')).close();
  expect(tags.filter((name) => !/suite|propert/.test(name)).join(' ')).toBe(
    'testcase failure testcase failure testcase testcase skipped testcase skipped',
  );
  expect(text).toContain(']]> <script>');
});

test('TAP is read back with the right points', () => {
  const events = Parser.parse(renderResult(result, 'tap'), { strict: true });
  const points = events.filter(([kind]) => kind === 'assert').map(([, point]) => point);
  expect(points.map(({ name, ok }) => [name, ok])).toEqual([
    ['A: case #1', false],
    ['A: kept back', false],
    ['A: ok', true],
    ['A: n/a', true],
    ['style: advice', false],
  ]);
  expect(points[0].diag).toMatchObject({
    file: 'a,b:c.py',
    line: 3,
    message: expect.stringContaining('::error::forged'),
  });
  expect(events.find(([kind]) => kind === 'complete')[1]).toMatchObject({
    count: 5,
    skip: 1,
    todo: 1,
    bailout: false,
    failures: [{}, {}],
  });
});

/** Reads a log by the rules of GitHub's runner. */
function workflowCommands(log) {
  const commands = [];
  let resume = '';
  for (const line of log.split(/\r\n?|\n/)) {
    const [, name, properties = '', data] =
      /^\s*::(\S+?)(?: (.*?))?::(.*)/.exec(line) ?? /##\[(\S+?)( .*?)?\](.*)/.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === 'stop-commands') resume = data;
    else if (name)
      commands.push({
        name,
        ...Object.fromEntries(properties.split(',').map((pair) => pair.split('=').map(decodeURIComponent))),
        data: decodeURIComponent(data),
      });
  }
  return commands;
}

test("GitHub gets our annotations on the student's line, and none of the program's", () => {
  const log = renderResult(result, 'github', { folder: 'src' });
  expect(workflowCommands(log)).toMatchObject([
    { name: 'error', file: 'src/a,b:c.py', line: '3', title: 'Step A: case #1', data: expect.stringContaining('%0A') },
    { name: 'error', title: 'Step A: kept back' },
    { name: 'notice', data: 'Tidy up.' },
  ]);
  expect(githubSummary(result, {})).not.toContain('<script>');
});

test('Gradescope gets scores that add up, as plain text', () => {
  const read = JSON.parse(renderResult(result, 'gradescope'));
  expect(read).toMatchObject({
    score: 1,
    output_format: 'text',
    test_output_format: 'text',
    tests: [{ score: 1, max_score: 3, status: 'failed' }, { max_score: 0 }],
  });
  const broken = {
    ...result,
    steps: [{ ...result.steps[0], cases: [{ name: 'a', status: 'error', message: 'Ours.' }] }],
  };
  expect(JSON.parse(renderResult(broken, 'gradescope')).output).toMatch(/^NOT GRADED/);
});
