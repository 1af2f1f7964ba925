import type { Runner } from '../model/recording.js';
/** A runner that is opened by its first run, so that a program which is never run is never built. */
export function lazily(open: () => Promise<Runner>): Runner {
  let opened: Promise<Runner> | undefined;
  return {
    async run(job, player, reference) {
      opened ??= open();
      return (await opened).run(job, player, reference);
    },
    close: async () => (await opened?.catch(() => undefined))?.close(),
  };
}
