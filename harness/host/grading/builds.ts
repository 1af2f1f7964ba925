import type { Job } from '../../core/model/job.js';
import type { BuildOrder } from '../../core/model/platform.js';
import { createRecording, type Fault, type Player, type Recording, type Runner } from '../../core/model/recording.js';
import type { Constants } from './constants.js';

type Build = Promise<Runner | Fault>;

/** Runs each job on the build of the program that it needs. Each build is made once, when it is first needed. */
export class Builds implements Runner {
  private readonly made = new Map<string, Build>();

  constructor(
    private readonly order: BuildOrder,
    private readonly constants: Constants,
    private readonly make: (order: BuildOrder) => Build,
  ) {}

  async run(job: Job, player: Player, reference?: Runner): Promise<Recording> {
    const { built, rest } = this.constants.split(job.variables);
    const runner = await this.buildWith(built, job.checked);
    if (!('kind' in runner)) return runner.run({ ...job, variables: rest }, player, reference);
    const usual = await this.buildWith({}, job.checked);
    // A value that the program cannot take costs only the cases that give it.
    return createRecording('kind' in usual ? usual : { ...runner, ...(runner.kind === 'build' && { ofCall: true }) });
  }

  async close(): Promise<void> {
    for (const build of await Promise.allSettled(this.made.values()))
      if (build.status === 'fulfilled' && !('kind' in build.value)) await build.value.close();
  }

  buildWith(built: Job['variables'], checked = false): Build {
    const { order, constants } = this;
    const key = JSON.stringify([built, checked]);
    const withoutConstants = (job: Job): Job => ({ ...job, variables: constants.split(job.variables).rest });
    const build =
      this.made.get(key) ??
      this.make({ ...order, checked, files: constants.filesWith(built), jobs: order.jobs.map(withoutConstants) });
    this.made.set(key, build);
    return build;
  }
}
