/** The ways of choosing files. Where the browser gives handles, the same files can be read again after an edit. */
import { submissionQuota, tooManyFiles } from '../../../core/submission/errors.js';
import { environmentMarks, isEnvironmentPart, isLitter } from '../../../core/submission/litter.js';
import type { Chosen } from '../grading/upload.js';

export interface Choice {
  /** The picker in which to choose it again. */
  kind: 'files' | 'folder';
  /** The files as they are at this moment. */
  list(): Promise<Chosen[]>;
}

/** A file, or a folder with the way to list it. */
type Item = { name: string } & ({ file(): Promise<File> } | { items(): Promise<Item[]> });

/** Only Chromium's browsers have these. */
const pickers = window as {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemHandle[]>;
  showDirectoryPicker?(): Promise<FileSystemHandle>;
};

function ofHandle(handle: FileSystemHandle): Item {
  const { name } = handle;
  if (handle instanceof FileSystemFileHandle) return { name, file: () => handle.getFile() };
  return {
    name,
    async items() {
      const items: Item[] = [];
      for await (const inner of (handle as FileSystemDirectoryHandle).values()) items.push(ofHandle(inner));
      return items;
    },
  };
}

/** What other browsers give for a drop. */
function ofEntry(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile) return { name, file: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) };
  return {
    name,
    async items() {
      const [reader, items] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Item[]];
      for (;;) {
        const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
        if (more.length === 0) return items;
        items.push(...more.map(ofEntry));
      }
    },
  };
}

/** What would be left out anyway is not entered, as it may hold many thousands of files. */
async function gather(items: Item[], folder: string, found: Chosen[]): Promise<Chosen[]> {
  const isEnvironment = items.some(({ name }) => environmentMarks.includes(name));
  for (const item of items) {
    if (isLitter(item.name) || item.name === 'node_modules' || (isEnvironment && isEnvironmentPart(item.name)))
      continue;
    if ('items' in item) await gather(await item.items(), `${folder}${item.name}/`, found);
    else found.push({ path: folder + item.name, file: await item.file() });
    if (found.length > submissionQuota.files) throw tooManyFiles(submissionQuota.files);
  }
  return found;
}

function ofItems(items: Item[]): Choice {
  const [only] = items;
  const folder = items.length === 1 && only && 'items' in only ? only : undefined;
  return { kind: folder ? 'folder' : 'files', list: async () => gather((await folder?.items()) ?? items, '', []) };
}

export function ofFiles(list: FileList | null): Choice {
  const all = [...(list ?? [])];
  const files = all.map((file) => ({ path: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name, file }));
  return {
    kind: all[0]?.webkitRelativePath ? 'folder' : 'files',
    list: async () => files.filter(({ path }) => !path.includes('node_modules/')),
  };
}

export async function ofDrop({ items, files }: DataTransfer): Promise<Choice> {
  // A drop can be read only during its event.
  type Dropped = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };
  const dropped = ([...items] as Dropped[]).filter(({ kind }) => kind === 'file');
  const [plain, entries] = [ofFiles(files), dropped.map((item) => item.webkitGetAsEntry())];
  const handles = await Promise.all(dropped.map((item) => item.getAsFileSystemHandle?.().catch(() => null)));
  if (handles.every(Boolean)) return ofItems((handles as FileSystemHandle[]).map(ofHandle));
  return entries.some((entry) => entry?.isDirectory)
    ? ofItems(entries.flatMap((entry) => (entry ? ofEntry(entry) : [])))
    : plain;
}

/** Opens the browser's dialogue. `use` is called only if something is chosen. */
export async function pick(kind: Choice['kind'], use: (choice: Choice) => void): Promise<void> {
  try {
    const picked = await (kind === 'files'
      ? pickers.showOpenFilePicker?.({ multiple: true })
      : pickers.showDirectoryPicker?.());
    if (picked) return use(ofItems([picked].flat().map(ofHandle)));
  } catch (error) {
    // Any other error means that the page is framed by a course site, where only an input works.
    if ((error as Error).name === 'AbortError') return;
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.webkitdirectory = kind === 'folder';
  input.onchange = () => use(ofFiles(input.files));
  input.click();
}
