import { expect, test } from 'vitest';
import { traceOf } from '../../core/trace/steps.js';
import { dialogueOf, runOnce, stepsOf, withProgram } from '../../testing/runs.js';

const trace = { first: 1000, resume: 1000, most: 1000 };

test('a trace has each line with its variables after it ran', async () => {
  const source = `let total = 0;
const half = (n) => n / 2;
function add(items) {
  outer: for (let i = 0; i < 2; i++)
    for (const item of items) {
      if (item === i) continue outer;
      const part = half(item);
      total += part;
    }
}
add([1])
try { null.x } catch { total-- }
do total++
while (total < 0)
missing();`;
  expect(stepsOf(await runOnce({ 'main.js': source }, { trace }))).toMatchInlineSnapshot(`
    [
      "1 total=0",
      " 3 call items=[1] ^total=0",
      " 4 items=[1] ^total=0 i=0",
      " 5 items=[1] ^total=0 i=0 item=1",
      " 6 items=[1] ^total=0 i=0 item=1",
      "  2 call n=1",
      "  2 return 0.5 n=1",
      " 7 items=[1] ^total=0 i=0 item=1 part=0.5",
      " 8 items=[1] ^total=0.5 i=0 item=1 part=0.5",
      " 5 items=[1] ^total=0.5 i=0 item=1",
      " 4 items=[1] ^total=0.5 i=1",
      " 5 items=[1] ^total=0.5 i=1 item=1",
      " 6 items=[1] ^total=0.5 i=1 item=1",
      " 6 items=[1] ^total=0.5 i=1 item=1",
      " 4 items=[1] ^total=0.5 i=2",
      " 4 end undefined items=[1] ^total=0.5 i=2",
      "11 total=0.5",
      "12 throw TypeError total=0.5",
      "12 total=-0.5",
      "13 total=0.5",
      "14 total=0.5",
      "15 throw ReferenceError total=0.5",
    ]
  `);
});

test('a call that waits is no longer around the others', async () => {
  const source = `function* count() { yield 1; }
async function later(): Promise<number> {
  await null;
  return first();
}
function first(): number { return count().next().value; }
later();
first();`;
  expect(stepsOf(await runOnce({ 'main.ts': source }, { trace }))).toMatchInlineSnapshot(`
    [
      " 2 call",
      "7",
      " 6 call",
      "  1 call",
      "  1 return 1",
      " 6 return 1",
      "8",
      " 3",
      " 6 call",
      "  1 call",
      "  1 return 1",
      " 6 return 1",
      " 4 return 1",
    ]
  `);
});

test('the fields of `this` are variables', async () => {
  const source = 'class Jar {\n  #coins = 0;\n  add(n) { this.#coins += n; }\n}\nnew Jar().add(2);';
  expect(stepsOf(await runOnce({ 'main.js': source }, { trace }))).toContain(' 3 this.coins=2 n=2');
});

test('showing a value runs nothing of the program', async () => {
  const source = `const say = () => console.log('ran');
class Box { #secret = 1; open = [2n, -0]; get size() { say(); } toString() { say(); } static get name2() { say(); } }
const traps = new Proxy({}, { get: () => say });
const [box, lazy, proxy] = [new Box(), { get a() { say(); }, 'b c': "it's" }, new Proxy([], traps)];
const heir = Object.create(Proxy.revocable({}, traps).proxy);
const [map, set, ring] = [new Map([['a', [1]]]), new Set([1]), []];
const [error, date, large] = [new RangeError('far'), new Date(0), Array(1e6).fill(7)];
const reader = new (require('events'))(), fs = require('fs');
ring.push(ring);`;
  const recording = await runOnce({ 'main.js': source }, { trace });
  expect(dialogueOf(recording)).toBe('');
  const variables = Object.entries(traceOf(recording)?.steps.at(-1)?.variables ?? {});
  expect(
    variables.map(([name, { text, value }]) => `${name} ${text.slice(0, 50)} ${JSON.stringify(value)}`),
  ).toMatchInlineSnapshot(`
    [
      "traps Proxy {…} undefined",
      "box Box { secret: 1, open: [2n, -0] } {"$object":"Box","fields":{"secret":1,"open":[2,0]}}",
      "lazy { a: [Getter], 'b c': "it's" } undefined",
      "proxy Proxy {…} undefined",
      "heir {} {"$map":[]}",
      "map Map(1) { 'a' => [1] } {"$map":[["a",[1]]]}",
      "set Set(1) { 1 } {"$set":[1]}",
      "ring [[Circular]] undefined",
      "error RangeError: far undefined",
      "date 1970-01-01T00:00:00.000Z undefined",
      "large [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7 undefined",
      "reader EventEmitter {…} undefined",
    ]
  `);
});

test('a traced program does what it does untraced', async () => {
  const source = `'use strict'
const log = (...all) => console.log(...all)
;[1].forEach(x => ({ x }))
function empty() {}
function strict() { 'use strict'; return this }
function early() { try { return late } catch (error) { return error.name } finally { log('finally') } let late }
class A { static { log('static') } field = () => 1; constructor() { this.n = hoisted(); function hoisted() { return 2 } } }
class B extends A { constructor() { const n = 1; super(); return } }
const passes = []
for (let i = 0; i < 2; i++) passes.push(() => i)
for (;;) break
for (var key in { a: 1 }) if (!key) continue; else log(key)
switch (1) { case 0: log(0); case 1: let one = 1; log(one); default: log('default') }
const chain = a => b => (a, b)
async function* items() { yield* [1]; yield; return"end" }
(async () => { for await (const item of items()) log(await item); log('last') })()
Promise.resolve().then(() => log('a')).then(() => log('b')).then(() => log('c')).then(() => log('d'))
log(empty(), strict(), early(), new B().n, passes.map((pass) => pass()), chain(1)(2), chain.name, '' + chain + A) // the end`;
  await withProgram({ 'main.js': source }, async (run) => {
    const [plain, traced] = [await run(), await run({ trace })];
    expect(plain.ending).toEqual({ kind: 'exited', status: 0 });
    expect([dialogueOf(traced), traced.ending]).toEqual([dialogueOf(plain), plain.ending]);
    expect(traced.trace?.lines).toBeGreaterThan(40);
  });
});

test('the middle of a long run is only counted, and its end is cut', async () => {
  await withProgram({ 'main.js': 'let n = 0;\nwhile (n < 50)\n  n++;' }, async (run) => {
    const counted = await run({ trace: { first: 2, resume: 200, most: 200 } });
    expect(counted.trace).toMatchObject({ lines: 102, counts: { 'main.js': { 1: 1, 2: 51, 3: 50 } } });
    const ended = await run({ trace: { first: 2, resume: 100, most: 103 } });
    expect(stepsOf(ended)).toEqual(['1 n=0', '3 n=50', '2 n=50']);
    expect((await run({ trace: { first: 2, resume: 9, most: 9 } })).trace).toMatchObject({ lines: 9, cut: true });
  });
});
