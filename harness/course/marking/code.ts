/** What a marker needs of one attempt. `grade` keeps it, so marking needs no parser, and not the assignment's folder. */
import type { Piece } from '../../core/source/form.js';
import type { Store } from '../folder/store.js';
import type { CodeFile, Suggestion } from './shapes.js';

export interface Code {
  /** Of all but the work that this was made from. */
  fingerprint: string;
  files: CodeFile[];
  /** Without those that the starter has. Each `form` is a digest. */
  pieces: Piece[];
  /** The same for programs that differ only in names and layout. Absent where the language has no grammar. */
  form?: string | undefined;
  suggestions: (Suggestion & { step: string })[];
}

/** Gives nothing for work with no program, or from stepgrade 1.0.0. */
export type CodeReader = (folder: string | undefined, work: string | undefined) => Code | undefined;

export const codeName = (folder: string, work: string): string => `students/${folder}/${work}.code`;

/** It reads each once. */
export function codeReader(store: Store): CodeReader {
  const known = new Map<string, Code | undefined>();
  return (folder, work) => {
    if (!folder || !work) return undefined;
    const name = codeName(folder, work);
    if (!known.has(name)) known.set(name, store.read(name));
    return known.get(name);
  };
}
