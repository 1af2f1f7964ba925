import { existsSync, statSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../core/support/errors.js';
import { inert } from '../core/support/text.js';
import { readUpload } from '../host/files/read-submission.js';
import { digest } from '../host/system/cache.js';

/** An editor saves in several steps, which should count as one. */
export const settleMs = 100;

/**
 * Runs `action` now, and whenever the files at `path` change. `ignored` are the names of files that it writes.
 * `getReady` runs while the user reads what it wrote.
 */
export async function watchFiles(
  path: string,
  ignored: string[],
  action: () => Promise<void>,
  getReady: () => Promise<void>,
): Promise<void> {
  if (!existsSync(path)) return action();
  const isFolder = statSync(path).isDirectory();
  let seen: string | undefined;
  let queue = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const runIfChanged = async (): Promise<void> => {
    const files = await readUpload(isFolder ? path : dirname(path))
      .catch(() => readUpload(path))
      .then(
        (upload) => upload.files,
        () => [],
      );
    const watched = files.filter(
      (file) => !/(^|\/)\.|~$/.test(file.path) && !ignored.some((name) => file.path.endsWith(name)),
    );
    const state = digest(...watched.flatMap((file) => [file.path, file.data]));
    if (state === seen) return;
    seen = state;
    if (process.stdout.isTTY) console.clear();
    await action().catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
      process.stderr.write(`${inert(error.message)}\n`);
    });
    process.stderr.write('\nWatching for changes. Press Ctrl-C to stop.\n');
    await getReady();
  };
  const enqueue = (): void => {
    queue = queue.then(runIfChanged);
  };
  // The folder is watched, since many editors save by putting a new file in the old one's place.
  watch(isFolder ? path : dirname(path), { recursive: isFolder }, () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, settleMs);
  }).on('error', enqueue);
  enqueue();
}
