/** Recordings are kept in V8's own form, which writes once a place that they name thousands of times. */
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { KeptRun } from '../../core/play/replay.js';

export const sealRecordings = (runs: KeptRun[]): Uint8Array => gzipSync(serialize(runs), { level: 1 });

/** Those that are damaged, or from a later Node, are as good as none: the programs run again. */
export function unsealRecordings(data: Uint8Array | undefined): KeptRun[] {
  try {
    return data ? deserialize(gunzipSync(data)) : [];
  } catch {
    return [];
  }
}
