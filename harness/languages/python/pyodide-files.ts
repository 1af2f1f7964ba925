import { dirname } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { Pipes } from '../browser-types.js';
import type { FileSystem } from './pyodide-load.js';

const namesIn = (fs: FileSystem, folder: string): string[] =>
  fs.readdir(folder).filter((name) => name !== '.' && name !== '..');

export function putFile(fs: FileSystem, path: string, data: Uint8Array | null): void {
  fs.mkdirTree(dirname(path));
  if (data) fs.writeFile(path, data);
  else if (fs.analyzePath(path).exists) fs.unlink(path);
}

export function filesIn(fs: FileSystem, folder: string, prefix = ''): FileEntry[] {
  return namesIn(fs, folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    const { mode } = fs.lstat(path);
    if (fs.isDir(mode)) return filesIn(fs, path, `${prefix}${name}/`);
    return fs.isFile(mode) ? [{ path: prefix + name, data: fs.readFile(path) }] : [];
  });
}

export function emptyFolder(fs: FileSystem, folder: string): void {
  fs.mkdirTree(folder);
  for (const path of namesIn(fs, folder).map((name) => `${folder}/${name}`)) {
    if (!fs.isDir(fs.lstat(path).mode)) fs.unlink(path);
    else {
      emptyFolder(fs, path);
      fs.rmdir(path);
    }
  }
}

/** Makes a device for each standard descriptor. Gives a function that closes every stream, and opens just those. */
export function connectDescriptors(fs: FileSystem, pipes: () => Pipes): () => void {
  const descriptors = [0, 1, 2];
  const view = ({ buffer, byteOffset }: Int8Array, offset: number, length: number): Uint8Array =>
    new Uint8Array(buffer, byteOffset + offset, length);
  for (const descriptor of descriptors) {
    const device = fs.makedev(99, descriptor);
    fs.registerDevice(device, {
      read: (_, heap, offset, length) => pipes().read(view(heap, offset, length)),
      write(_, heap, offset, length) {
        pipes().write(descriptor, view(heap, offset, length));
        return length;
      },
    });
    fs.mkdev(`/dev/pipe${descriptor}`, device);
  }
  return () => {
    for (const stream of fs.streams) if (stream) fs.close(stream);
    for (const descriptor of descriptors) fs.open(`/dev/pipe${descriptor}`, descriptor === 0 ? 'r' : 'w');
  };
}
