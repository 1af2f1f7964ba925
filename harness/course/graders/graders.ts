import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { packageFile } from '../../host/system/package.js';
import { type Done, Halt, type Work } from '../backend.js';
import { doneIn, type Reply, type Setup, type Task } from './messages.js';

interface Member {
  child: ChildProcess;
  setup?: Setup;
}

/** Far beyond what the limits on runs allow, so it is reached only if our own code hangs on a submission. */
const backstopMs = ({ assignment }: Setup): number =>
  Math.min(2 ** 31 - 1, 600_000 * Math.max(1, assignment.limits.cpuSeconds));

/** Grades in processes of their own, one for each core. A submission that crashes one harms no other. */
export class Graders {
  private isClosed = false;
  private idle: Member[];
  private readonly all = new Set<ChildProcess>();
  private readonly inTurn: LimitFunction;

  /** As many as are `expected` to be needed start at once, and the others when work comes. */
  constructor(size: number, expected = 0) {
    this.inTurn = pLimit(size);
    this.idle = Array.from({ length: Math.min(size, expected) }, () => ({ child: this.start() }));
  }

  grade(setup: Setup, work: Work): Promise<Done> {
    return this.inTurn(async () => {
      this.refuseIfClosed();
      this.idle = this.idle.filter(({ child }) => child.connected);
      const member = this.idle.pop() ?? { child: this.start() };
      const task: Task = { setup: member.setup === setup ? undefined : setup, work };
      member.setup = setup;
      const reply = await ask(member.child, task, backstopMs(setup));
      this.refuseIfClosed();
      this.idle.push(member);
      return doneIn(reply);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const ended = [...this.all].map((child) => once(child, 'exit'));
    for (const child of this.all) child.kill('SIGTERM');
    await Promise.all(ended);
  }

  /** Work that was waiting must start no process, and work that was cut short is no fault of the submission's. */
  private refuseIfClosed(): void {
    if (this.isClosed) throw new Halt('Grading was stopped.');
  }

  private start(): ChildProcess {
    // Extra certificates slow the start of Node, and a grader makes no connections.
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    const child = fork(packageFile('dist', 'grader.js'), {
      env,
      execArgv: [
        // Recordings live until their submission is graded, and a small young heap would copy them again and again.
        '--min-semi-space-size=16',
        // Over a large class, V8 would let the old heap grow to four times what is in use.
        '--heap-growing-percent=75',
        // Every core has a grader, so what V8 does in other threads is not free. These cost more than they gain.
        '--no-turbo-inlining',
        '--single-threaded-gc',
        // Most of the code runs once for each case, which is too seldom to be optimized soon.
        '--always-sparkplug',
      ],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.all.add(child);
    return child.on('error', () => {}).once('exit', () => this.all.delete(child));
  }
}

function ask(child: ChildProcess, task: Task, limitMs: number): Promise<Reply> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill('SIGKILL'), limitMs);
    const answer = (reply: Reply): void => {
      clearTimeout(timer);
      child.off('message', answer).off('exit', died);
      resolve(reply);
    };
    const died = (status: number | null, signal: string | null): void =>
      answer({ problem: `The grading process ended (${signal ?? status}).`, isUsage: false });
    child.on('message', answer).on('exit', died).send(task);
  });
}
