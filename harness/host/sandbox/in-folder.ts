import { chmodSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import { cleanUp, scratchFolder } from '../system/cleanup.js';
import {
  type ConfinedProcess,
  type ConfinementSettings,
  failureOf,
  gone,
  isRunning,
  type Launch,
  limited,
  spawnPlainly,
  statusWhenClosed,
} from './confined-process.js';
import { descendantsOf, interrupt, kill, killTree, ownedBy, throwawayUser } from './processes.js';
import { diskBytesFor, Workspace } from './workspace.js';

/** How long a process that we could not end may hold the pipes of one that is gone. */
const heldPipesMs = 1000;

/** Starts a command in a scratch folder, with no sandbox: as a throwaway user, or else as ourselves. */
export async function startInFolder(
  settings: ConfinementSettings,
  launch: Launch,
  files: FileEntry[],
): Promise<ConfinedProcess> {
  const uid = settings.isolation === 'user' ? throwawayUser() : undefined;
  const folder = scratchFolder();
  if (uid !== undefined) {
    chownSync(folder.path, 0, uid);
    chmodSync(folder.path, 0o750);
  }
  const workspace = new Workspace(folder.path, uid);
  const remove = (): void => {
    workspace.close();
    folder.remove();
  };
  try {
    workspace.reset(files);
    const argv = uid === undefined ? launch.argv : [...limited(settings, diskBytesFor(files)), ...launch.argv];
    const cwd = join(folder.path, 'work');
    const child = spawnPlainly({ ...launch, argv }, folder.path, { pipes: 4, cwd, uid, gid: uid });
    const { pid } = child;
    if (pid === undefined) throw await failureOf(child);
    const members = (): number[] => (uid === undefined ? descendantsOf(pid) : ownedBy(uid).filter((id) => id !== pid));
    const end = cleanUp(() => {
      let left = members();
      killTree(pid, isRunning(child));
      for (; left.length > 0; left = uid === undefined ? [] : ownedBy(uid)) left.forEach(kill);
    });
    const stop = async (): Promise<void> => {
      end();
      await gone(child);
    };
    child.once('exit', () => {
      end();
      // Through `setImmediate`, what is in the pipes is read first, however late the timer is.
      setTimeout(() => setImmediate(stop), heldPipesMs).unref();
    });
    return {
      ...{ child, workspace, stop, closed: statusWhenClosed(child), root: folder.path, leader: `/proc/${pid}` },
      others: () => members().map((id) => `/proc/${id}`),
      interruptOthers: () => members().forEach(interrupt),
      isOverfull: () => false,
      close: () => stop().then(remove),
    };
  } catch (error) {
    remove();
    throw error;
  }
}
