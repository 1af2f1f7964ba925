import { hostname } from 'node:os';
import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import type { GradeOptions } from '../../host/grading/options.js';
import { assignmentFiles } from '../../host/system/assignment-files.js';
import { digest } from '../../host/system/cache.js';
import { buildId } from '../../host/system/package.js';
import { type Backend, Halt } from '../backend.js';
import { digestOf } from '../fingerprint.js';
import { fromBase64, pack, toBase64 } from '../folder/sealed.js';
import { doneIn } from '../graders/messages.js';
import { type JobReply, type JobState, packSubmission } from './jobs.js';
import { connect, keyPrefix, presence, queueName, reach } from './redis.js';

const inFlight = 512;
const pollMs = 200;
const keepSeconds = 7 * 24 * 3600;
/** How long a want of workers, or of Redis, lasts before it is told, and before it ends the run. */
const patience = { tellMs: 2000, atFirstMs: 10_000, laterMs: 60_000 };

/** Hands submissions to workers. Jobs are named by their content, so a restarted run finds those it left. */
export async function queueBackend(
  url: string,
  assignment: Assignment,
  options: GradeOptions,
  out: string,
  say: (text: string) => void,
): Promise<Backend> {
  if (options.python)
    throw new UsageError('With --queue, each worker chooses its own Python. Give --python to "stepgrade worker".');
  const { bullmq, redis, place, shared: linked } = await connect(url);
  const queue = new bullmq.Queue<JobState>(queueName, linked).on('error', () => {});
  await reach(redis, place, () => queue.waitUntilReady());
  const files = await assignmentFiles(assignment);
  const shared = { build: buildId(), name: assignment.name, files: `${keyPrefix}:files:${digestOf(files)}` };
  await redis.set(shared.files, JSON.stringify(pack(files)), 'EX', keepSeconds);

  const waiting = new Map<string, { resolve(reply: JobReply): void; reject(error: Error): void }>();
  const served = { at: Date.now(), ever: false, told: false };
  let polling = false;
  const halt = (message: string): void => {
    for (const { reject } of waiting.values()) reject(new Halt(`${message} The same command will go on from here.`));
    waiting.clear();
  };
  // Asking, unlike listening for events, misses nothing across a lost connection.
  const poll = async (): Promise<void> => {
    if (await redis.exists(presence.key)) Object.assign(served, { at: Date.now(), ever: true, told: false });
    for (const id of await queue.getRanges(['completed', 'failed'], 0, -1)) {
      const job = waiting.has(id) ? await queue.getJob(id) : undefined;
      if (!job) continue;
      await job.remove();
      if ('reply' in job.data) waiting.get(id)?.resolve(job.data.reply);
      else if (/stalled/.test(job.failedReason))
        waiting.get(id)?.resolve({ problem: 'Every worker that took this submission died.', isUsage: false });
      else halt(`A worker refused a job: ${job.failedReason}`);
      waiting.delete(id);
    }
  };
  const timer = setInterval(() => {
    if (waiting.size === 0) served.at = Date.now();
    const lacking =
      redis.status === 'ready'
        ? `No worker is connected to ${place}. Start one with: stepgrade worker --queue URL`
        : `Redis at ${place} cannot be reached.`;
    const unserved = Date.now() - served.at;
    if (unserved > (served.ever ? patience.laterMs : patience.atFirstMs)) halt(`${lacking}\n`);
    else if (unserved > patience.tellMs && !served.told) say(`${lacking} (still waiting)`);
    served.told ||= unserved > patience.tellMs;
    if (polling || waiting.size === 0) return;
    polling = true;
    void poll()
      // A lost connection is told above. A refusal would only be given again.
      .catch((error: Error) => error.name === 'ReplyError' && halt(`Redis refused a request: ${error.message}.`))
      .finally(() => {
        polling = false;
      });
  }, pollMs);

  return {
    concurrency: inFlight,
    async grade({ submission, recordings }, key) {
      const jobId = `job-${digest(key, hostname(), out)}`;
      const { seed, followThrough, sandbox } = options;
      const data = {
        ...shared,
        options: { seed, followThrough, sandbox },
        submission: packSubmission(submission),
        recordings: recordings && toBase64(recordings),
      };
      const reply = new Promise<JobReply>((resolve, reject) => {
        waiting.set(jobId, { resolve, reject });
        const age = { age: keepSeconds };
        queue
          .add('grade', data, { jobId, removeOnComplete: age, removeOnFail: age })
          .catch((error: Error) => halt(`Redis refused a job: ${error.message}`));
      });
      const done = doneIn(await reply);
      return { ...done, recordings: done.recordings ? fromBase64(done.recordings) : undefined };
    },
    async close() {
      clearInterval(timer);
      redis.disconnect();
    },
  };
}
