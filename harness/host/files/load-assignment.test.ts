import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../core/spec/schema.js';
import { parseCall } from '../../core/spec/statements.js';
import { markUp, parseTranscript, writeTranscript } from '../../core/spec/template.js';
import { toYaml } from '../../core/spec/write.js';
import { packed, unpacked } from '../../core/support/packed.js';
import { scratch } from '../../testing/scratch.js';
import { readFolder } from './disk.js';
import { bundledAssignments, loadAssignment } from './load-assignment.js';

const head = 'format: 1\ntitle: Lab\nprograms: [{language: python, main: main.py}]\n';
const step = (body) => `format: 1\nstep: A\ntitle: T\npoints: 5\ncases:\n  - name: one\n${body}\n`;
const load = (text, name = 'a.yaml') => loadAssignment(scratch({ 'assignment.yaml': head, [name]: text }));
const firstRun = async (...args) => (await load(...args)).steps[0].cases[0].scripts[0];

test.each([
  ['    transcrpt: hi', /a\.yaml:7: transcrpt: There is no such key here\. Did you mean "transcript"\?/],
  ['    turns:\n      - show: [a]', /:8: show: .*Did you mean "shows"/],
  ['    turns:\n      - shows: [{patern: a}]', /:8: patern: .*Did you mean "pattern"/],
  ['    turns:\n      - shows: hello', /:8: shows: Expected a list/],
  ["    turns:\n      - shows: [{pattern: '('}]", /:8: shows: Invalid regular expression/],
  ['    ignore: [trailing-spaces]', /:7: ignore: .*Did you mean "trailing-space"/],
  ['    transcript: |\n      fine\n      a{tabb}', /:9: transcript: \{tabb\} is not a mark\. Did you mean "tab"/],
  ['    transcript: a <<b>> c', /:7: transcript: A typed line must end its line/],
  ['    call: |\n      f()\n      g(1', /:9: call: Expected "," or "\)"/],
  ['\tcall: f()', /:7: This line is indented with a tab/],
  ['    call: f()\n    returns: 007', /:8: returns: YAML reads 007 as the number 7/],
  ['    call: f()\n    returns: None', /Write null for Python's None/],
  ['    transcript: Guess #1', /YAML takes " #" for the start of a comment/],
  ['    hidden: no', /:7: hidden: Expected true or false, but found "no"/],
  ['    returns: 1', /:7: returns: It needs "call"/],
  ['    files: {../x: hi}', /Give a path inside the folder/],
  ['    draws: [{from: [pear], pick: [paer]}]', /"paer" is not in "from"\. Did you mean "pear"/],
  ['    name: again', /:7: This key is given twice/],
  ['  - name: one', /:7: name: An earlier case/],
  ['    inputs: [1]', /:7: inputs: .*stepgrade record/],
])('the mistake in %j is named', async (body, message) => {
  await expect(load(step(body))).rejects.toThrow(message);
});

test('a file of another format, or of none, is refused', async () => {
  await expect(load(step('').replace('format: 1', 'format: 2'))).rejects.toThrow(
    /:1: format: .*needs a newer stepgrade/,
  );
  await expect(load(`\`\`\`yaml\n${step('')}`)).rejects.toThrow(/:1: This line is a Markdown fence/);
  await expect(load(step('').replace(': ', ':\u00a0'))).rejects.toThrow(/:1: .*no-break space/);
  await expect(load('')).rejects.toThrow(/beginning with "format: 1"/);
});

test('unquoted words keep what was written where text is wanted, and their type where a value is', async () => {
  const run = await firstRun(
    step(
      '    call: f()\n    args: [007, no, 1.50, true, null]\n    turns: [{type: 007}]\n    returns: [no, 2.0, 3, true, {1: a}]',
    ),
  );
  expect([run.args, run.turns[0].type]).toEqual([['007', 'no', '1.50', 'true', 'null'], '007']);
  expect(run.returns).toEqual(['no', { $float: '2.0' }, 3, true, { $map: [[1, 'a']] }]);
});

test('a spec loads the same however it was saved', async () => {
  const text = step('    transcript: |\n      Café? <<é>>\n      {tab}\\o/');
  const windows = text.replaceAll('\n', '\r\n');
  const clean = await firstRun(text);
  expect(clean.turns.map(({ prints, type }) => [prints, type])).toEqual([
    [['Café? '], 'é'],
    [['\t\\o/\n'], undefined],
  ]);
  for (const saved of [`\ufeff${windows}`, Buffer.from(`\ufeff${windows}`, 'utf16le')]) {
    expect(await firstRun(saved, 'A.YML')).toEqual(clean);
  }
  await expect(firstRun(Buffer.from(text, 'latin1'))).rejects.toThrow(/:\d+: This line is not saved as UTF-8/);
});

test('statements take literals in either spelling', () => {
  expect(parseCall(`x = [1, -2.0, 'a\\'', None]\np.f(x, (True,), {"k": false})`)).toEqual([
    { target: 'x', value: [1, { $float: '-2.0' }, "a'", null] },
    { callee: 'p.f', args: [{ name: 'x' }, { value: { $tuple: [true] } }, { value: { $map: [['k', false]] } }] },
  ]);
});

test('any dialogue can be written as a transcript, and read back after an editor has trimmed it', () => {
  const pieces = ['<', '>', '<<', '>>', '{tab}', '{', '}', ' ', '\t', 'a', '\\', '#', ':', '\x1b', '"', '🎲'];
  const text = (...more) => fc.string({ unit: fc.constantFrom(...pieces, ...more), maxLength: 6 });
  const holds = (exchanges, last) => {
    const turns = [...exchanges, [last, undefined]];
    const yaml = toYaml({
      transcript: writeTranscript(turns.map(([printed, typed]) => ({ marked: markUp(printed), typed }))),
    });
    const read = parseTranscript(parse(yaml.replace(/[ \t]+$/gm, '')).transcript);
    expect(read.map(({ prints, type }) => [prints.join(''), type])).toEqual(turns);
  };
  fc.assert(fc.property(fc.array(fc.tuple(text('\n'), text()), { maxLength: 3 }), text('\n'), holds), {
    seed: 1,
    numRuns: 2000,
  });
});

test.each(bundledAssignments())('%s fits the JSON Schema, and can be packed', async (name) => {
  const { folder, steps } = await loadAssignment(name);
  const ajv = new Ajv({ allowUnionTypes: true, schemas: jsonSchemas() });
  for (const { path, data } of readFolder(folder).filter((file) => file.path.endsWith('.yaml'))) {
    ajv.validate(path === 'assignment.yaml' ? 'assignment.schema.json' : 'step.schema.json', parse(String(data)));
    expect(ajv.errors, path).toBeNull();
  }
  expect(ajv.validate('step.schema.json', parse(step('    transcrpt: a')))).toBe(false);

  expect(unpacked(packed(steps))).toEqual(structuredClone(steps));
});
