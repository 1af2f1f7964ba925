/** What is handed in beside the work, and is no part of it. */
import { bytesOf } from '../model/file.js';
import type { Repair } from '../model/submission.js';
import { isArchive } from './archives.js';
import { packagesQuota, submissionQuota } from './errors.js';

const names = [
  // Operating systems
  String.raw`__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini`,
  // Editors
  String.raw`\.idea|\.vscode|\.vs|\.history|\.metadata|\.spyproject|\.ipynb_checkpoints|tempCodeRunnerFile\.\w+`,
  String.raw`[^/]+~|#[^/]+#|\.#[^/]+|\.[^/]+\.sw[a-p]|~\$[^/]+|\.~lock\.[^/]+`,
  // Tools
  String.raw`\.git|\.hg|\.svn|__pycache__|\.?venv|\.(mypy|pytest|ruff)_cache|\.pythonlibs|\.gradle|[^/]+\.dSYM|\.stepgrade`,
];
const litter = new RegExp(`(^|/)(${names.join('|')})(/|$)`, 'i');

/** What operating systems, editors and tools leave behind. */
export const isLitter = (path: string): boolean => litter.test(path);

/** A virtual environment has one of these at its top, whatever it is called. */
export const environmentMarks = ['pyvenv.cfg', 'conda-meta'];
/** The program may lie beside these, in a folder that is itself the environment. */
export const isEnvironmentPart = (name: string): boolean =>
  environmentMarks.includes(name) || /^(bin|lib|lib64|include|scripts|share|etc|man|ssl|library|dlls)$/i.test(name);

interface Listed {
  path: string;
  size: number;
}

const mebibyte = 2 ** 20;
/** In bytes, with room for the folder that a program is run in. */
const longest = { name: 255, path: 900 };
const isTooLong = ({ path }: Listed): boolean =>
  bytesOf(path).length > longest.path || path.split('/').some((name) => bytesOf(name).length > longest.name);
const sizeOf = (files: Listed[]): number => files.reduce((total, { size }) => total + size, 0);

/** Decides by names and sizes alone, so that what is left out need never be read. */
export function sift<T extends Listed>(all: T[]): { kept: T[]; repairs: Repair[] } {
  let kept = withoutEnvironments(all.filter(({ path }) => !isLitter(path)));
  const repairs: Repair[] = [];
  const leaveOut = (file: T, repair: Repair): void => {
    kept = kept.filter((other) => other !== file);
    repairs.push(repair);
  };
  const isPackage = ({ path }: Listed): boolean => /(^|\/)node_modules\//.test(path);
  const packages = kept.filter(isPackage);
  if (packages.length > packagesQuota.files || sizeOf(packages) > packagesQuota.bytes) {
    kept = kept.filter((file) => !isPackage(file));
    repairs.push({ kind: 'packages' });
  }
  if (kept.length > submissionQuota.files) return { kept, repairs };
  for (const file of kept.filter(isTooLong)) leaveOut(file, { kind: 'long-name', path: file.path });
  // No source is larger than 1 MiB, and an archive is measured by what it holds.
  const plain = (): T[] => kept.filter(({ path }) => !isArchive(path));
  const large = plain().filter(({ size }) => size > mebibyte);
  for (const file of large.sort((a, b) => b.size - a.size)) {
    const isVideo = /\.(mp4|m4v|mov|mkv|webm|avi|wmv)$/i.test(file.path);
    if (kept.length > 1 && (isVideo || sizeOf(plain()) > submissionQuota.bytes))
      leaveOut(file, { kind: 'too-large', path: file.path, mebibytes: Math.ceil(file.size / mebibyte) });
  }
  return { kept, repairs };
}

function withoutEnvironments<T extends Listed>(files: T[]): T[] {
  const stepsOf = ({ path }: Listed): { folder: string; name: string }[] =>
    [...path.matchAll(/[^/]+/g)].map(({ 0: name, index }) => ({ folder: path.slice(0, index), name }));
  const marks = files.flatMap(stepsOf).filter(({ name }) => environmentMarks.includes(name));
  const environments = new Set(marks.map(({ folder }) => folder));
  return files.filter(
    (file) => !stepsOf(file).some(({ folder, name }) => environments.has(folder) && isEnvironmentPart(name)),
  );
}
