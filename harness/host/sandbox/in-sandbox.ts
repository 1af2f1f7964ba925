import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import type { FileEntry } from '../../core/model/file.js';
import { messageOf } from '../../core/support/errors.js';
import { cleanUp } from '../system/cleanup.js';
import { bubblewrapCommand, insideRoot } from './bubblewrap.js';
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
import { descendantsOf, idsIn, interrupt, kill, throwawayUser } from './processes.js';
import { seccompFilter } from './seccomp.js';
import { templateFor } from './templates.js';
import { diskBytesFor, Workspace } from './workspace.js';

/** Before version 0.7, bubblewrap cannot give a disk a size, so we watch how full it is. */
let canSizeDisk = true;

/** Whether a sandbox has started. Until one has, no student's file has been in one. */
export let hasStartedOne = false;

/** Starts a command under bubblewrap. Its folder is a disk in memory, which we reach through /proc. */
export async function startInSandbox(
  settings: ConfinementSettings,
  launch: Launch,
  files: FileEntry[],
): Promise<ConfinedProcess> {
  const uid = process.getuid?.() === 0 ? throwawayUser() : undefined;
  const [diskBytes, isSized] = [diskBytesFor(files), canSizeDisk];
  const { words, fixtures } = bubblewrapCommand({ ...settings, uid, diskBytes: isSized ? diskBytes : undefined });
  const template = templateFor(launch, uid);
  // The line on descriptor 3 says that the mounts are in place.
  const argv = [
    ...words,
    ...limited(settings, diskBytes),
    '/bin/sh',
    '-c',
    // With a template's copy to come, the shell only keeps the sandbox open, and holds standard output as 4.
    template ? 'exec 4<&1 1>&3; echo; kill -STOP $$' : 'echo >&3; exec "$@"',
    'sh',
    ...launch.argv,
  ];
  const child = spawnPlainly({ ...launch, argv }, insideRoot, { pipes: 6 });
  if (child.pid === undefined) throw await failureOf(child);
  const closed = statusWhenClosed(child);
  const [, , stderr, input, info, filter] = child.stdio as unknown as [Duplex, Duplex, Duplex, Duplex, Duplex, Duplex];
  filter.end(seccompFilter()).resume();
  let said = '';
  const listen = (data: Buffer): void => {
    said += data;
  };
  stderr.on('data', listen);
  const started = await Promise.race([Promise.all([info.toArray(), once(input, 'data')]).catch(() => closed), closed]);
  if (typeof started === 'number') {
    if (!isSized || !said.includes('--size')) throw new Error(said.trim() || `bwrap ended with status ${started}`);
    canSizeDisk = false;
    return startInSandbox(settings, launch, files);
  }
  stderr.off('data', listen).pause();

  const init: number = JSON.parse(started[0].join(''))['child-pid'];
  const proc = `/proc/${init}/root/proc`;
  // The kernel ends every process of the sandbox with its first one.
  const end = cleanUp(() => isRunning(child) && kill(init));
  const stop = async (): Promise<void> => {
    end();
    await gone(child);
  };
  try {
    const workspace = new Workspace(`/proc/${init}/root${insideRoot}`, uid, fixtures);
    const leader = template ? 3 : 2;
    if (template && !(await template.enter(descendantsOf(init)[0] ?? 0, `${proc}/2`, `${proc}/${leader}`))) {
      await stop();
      workspace.close();
      return startInSandbox(settings, launch, files);
    }
    workspace.reset(files);
    hasStartedOne = true;
    return {
      ...{ child, closed, workspace, stop, root: insideRoot, leader: `${proc}/${leader}` },
      others: () => idsIn(proc).flatMap((id) => (id > leader ? [`${proc}/${id}`] : [])),
      // The first descendant is the command itself.
      interruptOthers: () => descendantsOf(init).slice(1).forEach(interrupt),
      isOverfull: () => !isSized && workspace.usedBytes() > diskBytes,
      close: () => stop().then(() => workspace.close()),
    };
  } catch (error) {
    await stop();
    throw new Error(`The sandbox ended as it started: ${messageOf(error)}`);
  }
}
