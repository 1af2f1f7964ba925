import type { FileEntry } from '../../core/model/file.js';
import type { ConfinedProcess, ConfinementSettings, Launch } from './confined-process.js';
import { startInFolder } from './in-folder.js';
import { startInSandbox } from './in-sandbox.js';

/** Starts a command among these files, under the isolation that the settings name. */
export function startConfined(
  settings: ConfinementSettings,
  launch: Launch,
  files: FileEntry[],
): Promise<ConfinedProcess> {
  const start = settings.isolation === 'bubblewrap' ? startInSandbox : startInFolder;
  return start(settings, { ...launch, env: { ...settings.env, ...launch.env } }, files);
}
