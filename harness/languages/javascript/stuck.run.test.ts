import { expect, test } from 'vitest';
import { dialogueOf, stuckOf, withProgram } from '../../testing/runs.js';

const programOf = (loops: string[], before = ''): Record<string, string> => ({
  'main.js': `${before}[\n${loops.map((loop) => `() => { ${loop} },\n`).join('')}][process.argv[2]]();`,
});

test('a loop that comes back to the same state is stopped, and says what never changes', async () => {
  const loops = {
    'let i = 0, sum = 0; const items = [0, 1]; while (i < items.length) sum += items[i];': 'cpu i=0 items=[0, 1]',
    'let low = 0, high = 9000; while (low < high) { const mid = Math.floor((low + high) / 2); low = mid; }':
      'cpu low=8999 high=9000',
    'for (let i = 1; i < 5; i + 1) if (isEven(i)) return;': 'cpu i=1',
    'let on = true, n = 3; outer: while (true) { on = !on; if (n > 5) break outer; }': 'cpu n=3',
    'const node = new Link(); do { if (node.next) throw new Error("no"); } while (node);':
      'cpu node=Link { next: null }',
    'let n = 5000; while (n !== -1) if (n > 0) n--;': 'cpu n=0',
    'let text = "a"; while (text !== "q") console.log(text);': "output text='a'",
    'for (;;);': 'cpu',
  };
  const before = 'function isEven(n) { return n % 2 === 0; } class Link { next = null; show() {} };';
  await withProgram(programOf(Object.keys(loops), before), async (run) => {
    for (const [index, [loop, said]] of Object.entries(loops).entries())
      expect.soft(stuckOf(await run({ args: [String(index)] })), loop).toBe(`${index + 2} ${said}`);
  });
});

test('a loop that will end is never stopped, wherever it keeps its progress', async () => {
  const loops = [
    'const state = { deep: [{ n: 0 }] }; while (state.deep[0].n < N) state.deep[0].n++;',
    'const items = Array(N).fill(0); while (items.length) items.pop();',
    'const seen = new Set(); while (seen.size < N) seen.add(seen.size);',
    'const map = new Map([[0, 0]]); while (map.get(0) < N) map.set(0, map.get(0) + 1);',
    'const next = counter(); while (next());',
    'const holder = { pop: counter() }; while (holder.pop());',
    'const next = counter(), holder = { get more() { return next(); } }; while (holder.more);',
    'const next = counter(), value = { valueOf: next }; while (value > 0);',
    'const next = counter(); class C { has() { return next(); } } const c = new C(); while (c.has());',
    'const next = counter(), proxy = new Proxy({}, { get: next }); while (proxy.more);',
    'const next = counter(), text = "a"; while (text.replace("a", next) === "true");',
    'const items = Array(N).keys(); while (true) { const [item] = items; if (item === undefined) break; }',
    'const pattern = /a/g, text = "a".repeat(N); while (pattern.test(text));',
    'class C { #n = 0; run() { while (this.#n++ < N); } } new C().run();',
    'class C { static n = 0; } const c = new C(); while (c.constructor.n++ < N);',
    'function tick() { return tick.n++ < N; } tick.n = 0; while (tick());',
    'let n = 0; function tick() { return n++ < N; } { let n = 0; while (tick() && n === 0); }',
    'let n = 0; function tick() { return inner(); } function inner() { return n++ < N; } while (tick());',
    'let tick = () => true; tick = counter(); while (tick());',
    'const cells = new Int32Array(1); while (cells[0]++ < N);',
    'const parent = { list: [0] }, child = Object.create(parent); while (child.list[0]++ < N);',
    'let link = null; for (let i = 0; i < N; i++) link = { link }; while (link) link = link.link;',
    'let ring = {}, end = ring; for (let i = 0; i < 999; i++) ring = { ring }; end.ring = ring; while (ring !== end) ring = ring.ring;',
    'for (let i = 0; i < 999; i++) { let j = 0; while (j < 257) j++; }',
    'total = 0; while (total < N) total++;',
    'while (Math.random() > 1 / N);',
    'const end = Date.now() + 5000; while (Date.now() < end);',
    'let n = 0; const go = (function* () { while (n < N) yield; })(); for (const _ of go) n++;',
  ];
  const before = 'const N = 9000, counter = (n = 0) => () => n++ < N; process.on("exit", () => console.log("ended"));';
  // Each has a run of its own, since the work of looking is bounded for a whole run.
  await withProgram(programOf(loops, before), async (run) => {
    const recordings = await Promise.all(loops.map((_, index) => run({ args: [String(index)] })));
    for (const [index, recording] of recordings.entries())
      expect.soft(dialogueOf(recording), loops[index]).toBe('ended\n');
  });
});
