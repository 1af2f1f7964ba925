import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { textOf } from '../../core/model/file.js';
import { jsonSchemas } from '../../core/spec/schema.js';
import { parseCall } from '../../core/spec/statements.js';
import { packed, unpacked } from '../../core/support/packed.js';
import { scratch } from '../../testing/scratch.js';
import { loadAssignment } from './load-assignment.js';

const head = `format: 1
title: Lab
slipCost: 1
provided: provided
programs: [{name: half, language: python, main: half.py}, {name: pot, language: python, main: pot.py}]
`;
const step = (cases: string, more = 'program: pot'): string =>
  `format: 1\nstep: A\ntitle: T\npoints: 5\n${more}\ncases:\n${cases}\n`;
const files = {
  'assignment.yaml': head,
  'provided/words.txt': '\ufefffig \r\n \r\npear\r\n',
  'data/big.csv': '1,2\n',
  'right/pot.py': 'right',
  'wrong/pot.py': 'wrong',
};
const load = (text: string, more = {}) => loadAssignment(scratch({ ...files, 'a.yaml': text, ...more }));

const everything = step(`
- name: dialogue
  weight: 2.5
  now: 2031-03-04T12:00:00
  draws: [{from: {file: words.txt}, pick: [pear]}]
  transcript: "A: <<{interrupt}>>\\n{near:3.14 within 0.01}<<{eof}>>"
  stderr: "Name {any}\\n"
  exit: nonzero
  files: {data.csv: {path: data/big.csv}}
  filesAfter: {a: {equals: data/big.csv}, b: {exists: false}}
- name: filter
  stdin: "a\\n\\nb\\n"
  transcript: "2\\n"
- name: free
  turns: [{shows: [{near: 3, within: 0.5}], type: '{eof}'}]
- name: raises
  call: f(-.inf, {1, 2}, 123456789012345678901234567890, size=set())
  raises: {error: ValueError, message: "too {any}"}
- name: stages
  stages:
    - {call: "p = Pot(3)\\np.size = 4", after: {p.size: 4}}
    - {call: p == q, returns: null}
    - call: p.size
      returns: [{$near: 3.0, within: 1}, {a: {$oneOf: [.nan, -9007199254740993]}}, {$object: P, fields: {x: {$set: [a]}}}]
- name: tests
  tests: {correct: right, faulty: [wrong]}`);

test('every key reaches the model', async () => {
  const { steps, provided } = await load(everything);
  const [{ cases, slipCost, program }] = steps;
  const [dialogue, filter, free, raises, stages] = cases.flatMap((item) => item.scripts ?? []);
  expect([slipCost, program, cases[0].weight, provided.endsWith('provided')]).toEqual([1, 'pot', 2.5, true]);
  expect(dialogue).toMatchObject({
    now: Date.UTC(2031, 2, 4, 12),
    draws: [{ items: ['fig', 'pear'], picks: [1] }],
    turns: [{ type: { signal: 'INT' } }, { prints: [{ near: 3.14, within: 0.01 }], type: { end: true } }, {}],
    stderr: ['Name ', {}],
    exit: 'nonzero',
    filesAfter: { b: { exists: false } },
  });
  expect([dialogue.files['data.csv'], dialogue.filesAfter.a.bytes].map(textOf)).toEqual(['1,2\n', '1,2\n']);
  expect(filter.stdin).toEqual(['a', '', 'b']);
  expect(free.turns[0]).toMatchObject({ shows: [{ near: 3, within: 0.5 }], type: { end: true } });
  expect(raises.call).toEqual([
    {
      callee: 'f',
      args: [{ $float: '-inf' }, { $set: [1, 2] }, { $int: '123456789012345678901234567890' }].map((value) => ({
        value,
      })),
      named: { size: { value: { $set: [] } } },
      check: { inspect: [] },
    },
  ]);
  expect(raises.stages).toMatchObject([{ raises: { error: 'ValueError', message: ['too ', {}] } }]);
  expect(stages.call.map(({ check }) => check?.inspect)).toEqual([undefined, ['p.size'], [], []]);
  expect(stages.stages.map(({ returns }) => returns)).toEqual([
    undefined,
    null,
    [
      { $near: 3, within: 1 },
      { $map: [['a', { $oneOf: [{ $float: 'nan' }, { $int: '-9007199254740993' }] }]] },
      { $object: 'P', fields: { x: { $set: ['a'] } } },
    ],
  ]);
  expect(textOf(cases[5].tests.faulty[0][0].data)).toBe('wrong');
});

test('every key fits the JSON Schema, and can be packed', async () => {
  const ajv = new Ajv({ allowUnionTypes: true, schemas: jsonSchemas() });
  expect([
    ajv.validate('step.schema.json', parse(everything)),
    ajv.validate('assignment.schema.json', parse(head)),
  ]).toEqual([true, true]);
  const { steps } = await load(everything);
  expect(unpacked(packed(steps))).toEqual(structuredClone(steps));
});

test('a statement can compare, and can be a bare name', () => {
  expect(parseCall('p == 3\nq = p.next\nq')).toEqual([
    { callee: '==', args: [{ name: 'p' }, { value: 3 }] },
    { target: 'q', name: 'p.next' },
    { name: 'q' },
  ]);
});

test.each([
  ['now: 2031-02-30T12:00:00', /:8: now: Give a date/],
  ['transcript: "<<{eof}>>\\n<<a>>"', /Nothing can be typed after/],
  ['transcript: "{eof}"', /must stand alone in a typed line/],
  ['transcript: "{near:3}"', /like \{near:3.14 within 0.01\}/],
  ['stdin: a\n  transcript: <<a>>', /:9: transcript: With "stdin"/],
  ['files: {a: {path: absent}}', /:8: a: There is no file absent/],
  ['tests: {correct: right, faulty: [absent]}', /There is no folder absent/],
  ['call: f(a=1, 2)', /Expected a keyword/],
  ['call: f()\n  returns: {$near: 3}', /:9: returns: Write it like \{\$near: 3.14, within/],
  ['call: f()\n  returns: {$sett: [3]}', /Did you mean "\$set"/],
  ['call: f()\n  returns: 1\n  raises: E', /not both/],
  ['variables: {a: {$oneOf: [1]}}', /The only keys/],
  ['exit: never', /:8: exit: Give a number/],
  ['weight: 0', /a weight above 0/],
])('the mistake in %j is named', async (body, message) => {
  await expect(load(step(`- name: one\n  ${body}`))).rejects.toThrow(message);
});

test('with several programs, a step must name one', async () => {
  await expect(load(step('- name: one', ''))).rejects.toThrow(/which program the step grades: half or pot/);
});
