import { expect, test } from 'vitest';
import { bytesOf, textFile } from '../model/file.js';
import { createJob } from '../model/job.js';
import { Recorder } from './recorder.js';
import { Replay } from './replay.js';

const order = {
  program: { main: 'a' },
  files: [textFile('a', 'one')],
  limits: { cpuSeconds: 1 },
  jobs: [],
  tests: false,
};

/** Echoes lines until "quit", and hangs on "hang". */
async function echo(player, greeting) {
  const recorder = new Recorder(player);
  recorder.print(greeting);
  for (let input = await recorder.read(); input; input = await recorder.read()) {
    if (input.line === 'hang') return { ...recorder.recording, ending: { kind: 'limit', limit: 'cpu' } };
    recorder.print(`${input.line}!`);
    if (input.line === 'quit') return { ...recorder.recording, ending: { kind: 'exited', status: 0 } };
  }
  return recorder.recording;
}

async function session(
  stored,
  scripts,
  { tools = 'v1', reference = 'r1', greeting = '> ', job = {}, ...changes } = {},
) {
  let opened = 0;
  const open = async () => {
    opened++;
    return { run: (_, player) => echo(player, greeting), close: async () => {} };
  };
  const digest = (...parts) => JSON.stringify(parts);
  const replay = new Replay(stored, open, { toolsOf: async () => tools, reference, digest });
  const runner = await replay.open({ ...order, ...changes });
  const [recordings, asked] = [[], []];
  for (const script of scripts) {
    const lines = [...script];
    const player = (printed) => {
      asked.push(printed);
      return lines.length > 0 ? { line: lines.shift() } : undefined;
    };
    recordings.push(await runner.run(createJob(job), player));
  }
  return { ...replay.counts, opened, recordings, asked, kept: replay.kept, drifted: replay.drifted };
}

test('recordings stand for the program, which is then never opened', async () => {
  const scripts = [['a', 'quit'], ['a', 'b'], ['a'], []];
  const first = await session([], scripts);
  expect(first).toMatchObject({ ran: 4, opened: 1 });
  expect(await session(first.kept, scripts)).toEqual({ ...first, ran: 0, replayed: 4, opened: 0 });
});

test.each([[['a', 'c', 'quit']], [['a']], [['a', 'b', 'c']]])(
  'a player that types %j is asked each turn once',
  async (script) => {
    const { kept } = await session([], [['a', 'b']]);
    expect(await session(kept, [script])).toEqual(await session([], [script]));
  },
);

test('an ending at a limit is never reused', async () => {
  expect((await session([], [['hang']])).kept).toEqual([]);
});

test('other tools, files, limits or jobs need a real run, and another reference only for stand-ins', async () => {
  const ran = async (before, after) => (await session((await session([], [['a']], before)).kept, [['a']], after)).ran;
  const withFile = (text) => ({ job: { files: { f: text === null ? null : bytesOf(text) } } });
  const helped = { job: { standIns: ['f'] } };
  for (const change of [
    { tools: 'v2' },
    { files: [textFile('a', 'two')] },
    { limits: { cpuSeconds: 2 } },
    { tests: true },
    { job: { args: ['x'] } },
  ])
    expect(await ran({}, change)).toBe(1);
  expect([await ran(withFile('a'), withFile('b')), await ran(withFile(''), withFile(null))]).toEqual([1, 1]);
  expect([await ran({}, { reference: 'r2' }), await ran(helped, { ...helped, reference: 'r2' })]).toEqual([0, 1]);
});

test('it shows when a program no longer prints what the player has answered', async () => {
  const { kept } = await session([], [['a']]);
  expect((await session(kept, [['b']], { greeting: '? ' })).drifted).toBe(true);
});
