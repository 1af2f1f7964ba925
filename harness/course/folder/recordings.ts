import type { KeptRun } from '../../core/play/replay.js';
import { fromBase64, seal, toBase64, unseal } from './sealed.js';

/** The files that a run wrote are the only bytes in a recording. */
function withFiles<From, To>(run: KeptRun, change: (data: From) => To): KeptRun {
  const files = Object.entries(run.recording.files).map(([path, data]) => [
    path,
    data === null ? null : change(data as From),
  ]);
  return { ...run, recording: { ...run.recording, files: Object.fromEntries(files) } };
}

export const sealRecordings = (runs: KeptRun[]): Uint8Array =>
  seal(
    'recordings',
    runs.map((run) => withFiles(run, toBase64)),
  );

/** Damaged recordings are as good as none: the programs run again. */
export const unsealRecordings = (data: Uint8Array | undefined): KeptRun[] =>
  (unseal<KeptRun[]>('recordings', data) ?? []).map((run) => withFiles(run, fromBase64));
