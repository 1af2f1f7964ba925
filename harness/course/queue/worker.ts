import { basename, join } from 'node:path';
import type { Job } from 'bullmq';
import { writeFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { lacksMemoryChecks } from '../../host/grading/memory-checks.js';
import { type GradeOptions, runOptions } from '../../host/grading/options.js';
import { scratchFolder } from '../../host/system/cleanup.js';
import { buildId } from '../../host/system/package.js';
import { fromBase64, toBase64, unpack } from '../folder/sealed.js';
import { Graders } from '../graders/graders.js';
import { replyOf, type Setup } from '../graders/messages.js';
import { type JobData, type JobReply, type JobState, unpackSubmission } from './jobs.js';
import { connect, presence, queueName, reach } from './redis.js';

/** Grading runs in other processes, so this one always renews its locks in time, and they can be short. */
const locks = { lockDuration: 10_000, stalledInterval: 5000, maxStalledCount: 5 };

/** Grades jobs from the queue until the process is ended. */
export async function serve(url: string, own: GradeOptions, say: (text: string) => void): Promise<void> {
  const { inTurn, isolation } = await runOptions(own, []);
  const jobs = inTurn.concurrency;
  const { bullmq, redis, place, shared } = await connect(url);
  const graders = new Graders(jobs);
  const scratch = scratchFolder().path;
  const setups = new Map<string, Promise<Setup>>();
  let unpacked = 0;

  const setUp = async ({ name, files, options }: JobData): Promise<Setup> => {
    const packed = await redis.get(files);
    if (!packed) throw new Error("The assignment's files are no longer in Redis.");
    const folder = join(scratch, String(++unpacked), basename(name));
    writeFolder(folder, unpack(JSON.parse(packed)));
    const { seed, followThrough } = options;
    const assignment = await loadAssignment(folder, own);
    if (assignment.memory !== 'advice' && (await lacksMemoryChecks(assignment.programs)))
      throw new Error('It cannot look for memory errors, as other workers may. Run "stepgrade doctor" there.');
    return { assignment, options: { ...own, seed, followThrough }, secrets: [scratch] };
  };
  const grade = async (data: JobData): Promise<JobReply> => {
    if (data.build !== buildId())
      throw new Error(
        `It runs stepgrade ${buildId()}, and the job is from ${data.build}. Install the same version everywhere.`,
      );
    if (isolation === 'none' && data.options.sandbox !== 'off')
      throw new Error('It runs with --no-sandbox, and the job asks for the sandbox.');
    const key = JSON.stringify([data.name, data.files, data.options]);
    const setup = setups.get(key) ?? setUp(data);
    setups.set(key, setup);
    setup.catch(() => setups.delete(key));
    const work = {
      submission: unpackSubmission(data.submission),
      recordings: data.recordings === undefined ? undefined : fromBase64(data.recordings),
    };
    return replyOf(
      graders
        .grade(await setup, work)
        .then((done) => ({ ...done, recordings: done.recordings && toBase64(done.recordings) })),
    );
  };
  const answer = async (job: Job<JobState>): Promise<void> => {
    const { data } = job;
    // A worker may have died just after it answered.
    if ('reply' in data) return;
    const reply = await grade(data);
    await job.updateData({ reply });
    say(
      `${data.name}: ${'done' in reply ? `${reply.done.result.score} of ${reply.done.result.maxScore}` : reply.problem}`,
    );
  };

  let isLost = false;
  redis.on('reconnecting', () => {
    if (!isLost) say(`Redis at ${place} cannot be reached. Trying again.`);
    isLost = true;
  });
  redis.on('ready', () => {
    isLost = false;
  });
  const worker = new bullmq.Worker<JobState>(queueName, answer, { ...shared, concurrency: jobs, ...locks })
    .on('error', () => {})
    .on('failed', (_, error) => say(`Refused a job. ${error.message}`));
  await reach(redis, place, () => worker.waitUntilReady());
  const announce = (): Promise<unknown> => redis.set(presence.key, '1', 'PX', presence.lastsMs);
  await announce();
  setInterval(() => redis.status === 'ready' && announce().catch(() => {}), presence.renewMs);
  say(`Waiting for jobs from ${place}, ${jobs} at a time. Press Ctrl-C to stop.`);
}
