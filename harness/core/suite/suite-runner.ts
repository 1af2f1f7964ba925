/** Runs the tests of a file together, and gives each a recording of its own. */
import type { Job } from '../model/job.js';
import { createRecording, type Ending, type RecordedTest, type Recording, type Runner } from '../model/recording.js';
import type { SuiteJob, TestOrder } from '../model/suite.js';

/** A test's recording, and the tests that its process had run, up to and with it. */
interface Ran {
  recording: Recording;
  after: TestOrder[];
}

type Run = (tests: TestOrder[]) => Promise<Recording>;

/** Answers the jobs that name a `test`, and passes the others on. */
export function withSuites(runner: Runner): Runner {
  const runs = new Map<SuiteJob, Map<string, Promise<Map<string, Ran>>>>();
  return {
    close: () => runner.close(),
    async run(whole, player, reference) {
      const { test, trace, ...job } = whole;
      const { suite } = job;
      if (test === undefined || !suite?.tests) return runner.run(whole, player, reference);
      const run = (tests: TestOrder[], more?: Partial<Job>): Promise<Recording> =>
        runner.run({ ...job, ...more, suite: { ...suite, tests } }, () => ({ end: true }), reference);
      const ways = runs.get(suite) ?? new Map<string, Promise<Map<string, Ran>>>();
      const way = JSON.stringify([job.hidden, job.standIns]);
      const all = ways.get(way) ?? runAll(suite.tests, run);
      runs.set(suite, ways.set(way, all));
      const { recording, after } = (await all).get(test) as Ran;
      if (!trace) return recording;
      const traced = async (tests: TestOrder[]): Promise<Recording> => {
        const again = await run(tests, { trace });
        const last = again.suite?.find(({ id }) => id === test);
        return last ? { ...recordingOf(last, again), trace: again.trace } : recording;
      };
      // The tests before it are run again only if it goes otherwise without them.
      const alone = await traced(after.slice(-1));
      return after.length === 1 || (alone.trace && resultOf(alone) === resultOf(recording)) ? alone : traced(after);
    },
  };
}

const resultOf = ({ suite, ending }: Recording): string => JSON.stringify([suite?.[0]?.outcome, ending.kind]);

/** Where a test has ended its process, the others are run once more without it, so that each meets what those before it left. */
async function runAll(tests: TestOrder[], run: Run): Promise<Map<string, Ran>> {
  const ran = await runInTurn(tests, run);
  const sound = tests.filter(({ id }) => ran.get(id)?.recording.suite?.[0]?.outcome);
  const hasLostState = sound.length < tests.length && sound.some(({ id }) => ran.get(id)?.after[0] !== sound[0]);
  if (!hasLostState) return ran;
  const whole = await run(sound);
  for (const test of whole.suite ?? []) if (test.outcome) ran.set(test.id, ranAmong(sound, test, whole));
  return ran;
}

const ranAmong = (tests: TestOrder[], test: RecordedTest, whole: Recording): Ran => ({
  recording: recordingOf(test, whole),
  after: tests.slice(0, tests.findIndex(({ id }) => id === test.id) + 1),
});

async function runInTurn(tests: TestOrder[], run: Run): Promise<Map<string, Ran>> {
  const ran = new Map<string, Ran>();
  for (let rest = tests; rest.length > 0; rest = rest.filter(({ id }) => !ran.has(id))) {
    const whole = await run(rest);
    const begun = (whole.suite ?? []).filter(({ id }) => !ran.has(id));
    const over = begun.filter(({ outcome }) => outcome);
    // Those before it have used up some of each limit, so it gets a run of its own.
    const isUnfair = whole.ending.kind === 'limit' && !whole.ending.stuck && over.length > 0;
    const broken = isUnfair ? [] : begun.filter(({ outcome }) => !outcome).slice(0, 1);
    for (const test of [...over, ...broken]) ran.set(test.id, ranAmong(rest, test, whole));
    // What stops the file from loading stops every test.
    if (begun.length === 0)
      for (const test of rest) ran.set(test.id, { recording: { ...whole, draws: [] }, after: [test] });
  }
  return ran;
}

function recordingOf(test: RecordedTest, whole: Recording): Recording {
  const { suite = [], notes, stoodIn, stderr } = whole;
  const { outcome, from } = test;
  const ending: Ending = outcome ? (outcome.fault ?? { kind: 'returned' }) : whole.ending;
  const printed = whole.turns
    .map((turn) => turn.printed)
    .join('')
    .slice(from, suite[suite.indexOf(test) + 1]?.from);
  const { isReturned, values } = outcome?.comparison ?? {};
  return {
    ...createRecording(ending),
    ...{ notes, stoodIn, stderr: outcome ? '' : stderr, suite: [{ ...test, from: 0 }] },
    turns: [{ printed, sources: [] }],
    returned: isReturned && values ? [values.actual] : [],
    definition: outcome?.call?.at,
  };
}
