import { memfs } from 'memfs';
import { dirname } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import type { Pipes } from '../../browser-types.js';
import { cwd } from './for-libraries.js';

export const work = cwd();

/** The files of one run, and `node:fs` over them. */
export class Disk {
  readonly fs: object;
  /** The same files, out of reach of the hook and the program. */
  private readonly volume: ReturnType<typeof memfs>['vol'];

  constructor(files: FileEntry[], pipes: Pipes) {
    const { fs, vol } = memfs({ '/tmp': null, [work]: null }, work);
    this.volume = vol;
    for (const { path, data } of files) this.put(path, data);
    const { readSync, writeSync } = fs as unknown as Record<'readSync' | 'writeSync', (...args: unknown[]) => number>;
    this.fs = Object.assign(fs, {
      readSync: (descriptor: number, buffer: Uint8Array, ...rest: unknown[]) =>
        descriptor === 0 ? pipes.read(buffer) : readSync(descriptor, buffer, ...rest),
      writeSync(descriptor: number, data: Uint8Array, ...rest: [number?]) {
        if (descriptor !== 1 && descriptor !== 2) return writeSync(descriptor, data, ...rest);
        // A plain view, since the slices of a Buffer are not copies.
        const left = new Uint8Array(data.buffer, data.byteOffset, data.length).subarray(rest[0]);
        pipes.write(descriptor, left);
        return left.length;
      },
    });
  }

  put(path: string, data: Uint8Array | null): void {
    const whole = `${work}/${path}`;
    this.volume.mkdirSync(dirname(whole), { recursive: true });
    if (data) this.volume.writeFileSync(whole, data);
    else this.volume.rmSync(whole, { force: true });
  }

  read(path: string): Uint8Array | undefined {
    const isFile = this.volume.existsSync(path) && this.volume.statSync(path).isFile();
    return isFile ? new Uint8Array(this.volume.readFileSync(path) as Uint8Array) : undefined;
  }

  files(): FileEntry[] {
    return Object.keys(this.volume.toJSON(work, {}, true)).flatMap((path) => {
      const data = this.read(`${work}/${path}`);
      return data ? [{ path, data }] : [];
    });
  }
}
