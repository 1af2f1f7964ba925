/** The ways of choosing files. Where the browser gives handles, the same files can be read again after an edit. */
import { isLitter } from '../../core/submission/litter.js';

/** Lists the chosen files as they are at this moment. */
export type Choice = () => Promise<{ path: string; file: File }[]>;

/** Only Chromium's browsers have these. */
const pickers = window as {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemHandle[]>;
  showDirectoryPicker?(): Promise<FileSystemHandle>;
};

async function listed(handle: FileSystemHandle, path: string): ReturnType<Choice> {
  if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
  const files: Awaited<ReturnType<Choice>> = [];
  for await (const [name, inner] of handle as FileSystemDirectoryHandle)
    if (!isLitter(name) && name !== 'node_modules')
      files.push(...(await listed(inner, path ? `${path}/${name}` : name)));
  return files;
}

const ofHandles =
  (handles: FileSystemHandle[]): Choice =>
  async () => {
    const pathOf = ({ kind, name }: FileSystemHandle): string => (kind === 'file' || handles.length > 1 ? name : '');
    return (await Promise.all(handles.map((handle) => listed(handle, pathOf(handle))))).flat();
  };

export function ofFiles(list: FileList | null): Choice {
  const files = [...(list ?? [])].map((file) => ({
    path: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name,
    file,
  }));
  return async () => files.filter(({ path }) => !isLitter(path) && !path.includes('node_modules/'));
}

export async function ofDrop({ items, files }: DataTransfer): Promise<Choice> {
  const plain = ofFiles(files);
  type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };
  const dropped = ([...items] as Item[]).filter(({ kind }) => kind === 'file');
  const handles = await Promise.all(dropped.map((item) => item.getAsFileSystemHandle?.().catch(() => null)));
  return handles.every(Boolean) ? ofHandles(handles as FileSystemHandle[]) : plain;
}

/** Opens the browser's dialogue. `use` is called only if something is chosen. */
export async function pick(kind: 'files' | 'folder', use: (choice: Choice) => void): Promise<void> {
  try {
    const picked = await (kind === 'files'
      ? pickers.showOpenFilePicker?.({ multiple: true })
      : pickers.showDirectoryPicker?.());
    if (picked) return use(ofHandles([picked].flat()));
  } catch (error) {
    // Any other error means that the page is framed by a course site, where only an input works.
    if ((error as Error).name === 'AbortError') return;
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.webkitdirectory = kind === 'folder';
  input.onchange = () => use(ofFiles(input.files));
  input.click();
}
