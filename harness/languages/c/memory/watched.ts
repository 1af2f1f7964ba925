/** The sanitizer sees only the reads of variables whose address is taken. So we take that of each with no first value. */
import { extname } from 'node:path';
import { bytesOf, type FileEntry, textOf } from '../../../core/model/file.js';
import type { Language } from '../../../core/model/language.js';
import { readSourceFile } from '../../../core/source/source.js';
import { fieldOf, nodesIn, type TreeNode } from '../../../core/source/tree.js';
import { type Edit, edited } from '../../../host/syntax/edits.js';
import { parserFor } from '../../../host/syntax/parser.js';

const preamble = `#ifndef STEPGRADE_WATCH
#define STEPGRADE_WATCH
static void stepgrade_watch(const volatile void *variable) {}
#endif
#line 1
`;

export interface WatchedFile {
  tree: TreeNode;
  text: string;
  /** What is put into the student's text. None adds a line. */
  watches: Edit[];
}

export const endOf = ({ start, text }: TreeNode): number => start + text.length;
const after = (node: TreeNode, text: string): Edit => ({ start: endOf(node), end: endOf(node), text });

/** Undefined where the declarator gives a value, or is that of a function. */
function variableOf(declarator: TreeNode | undefined): string | undefined {
  if (declarator?.kind === 'identifier') return declarator.text;
  const isWrapper = declarator?.kind === 'pointer_declarator' || declarator?.kind === 'array_declarator';
  return isWrapper ? variableOf(fieldOf(declarator, 'declarator')) : undefined;
}

function watchesOf(declaration: TreeNode): Edit[] {
  const { children, parent } = declaration;
  if (children.some(({ kind }) => kind === 'storage_class_specifier')) return [];
  const unset = children.filter((part) => part.field === 'declarator' && variableOf(part));
  // The head of a loop has no room for a statement.
  if (parent?.kind === 'for_statement')
    return unset.map((part) => after(part, ' __attribute__((cleanup(stepgrade_watch)))'));
  // Without a call in between, the compiler would not check the first read, as it has just checked the filling.
  return unset.map((part) => after(declaration, ` stepgrade_watch(&${variableOf(part)});`));
}

const isBlock = ({ kind }: TreeNode): boolean => kind === 'compound_statement';

/** The student's sources, by their paths. */
export async function watchedFiles(files: FileEntry[], language: Language): Promise<Map<string, WatchedFile>> {
  const found = new Map<string, WatchedFile>();
  for (const file of files) {
    if (file.provided || !language.extensions.includes(extname(file.path))) continue;
    const { tree } = await readSourceFile(file, language, parserFor);
    if (!tree) continue;
    const bodies = nodesIn(tree, (node) => !isBlock(node)).filter(isBlock);
    const locals = bodies
      .flatMap((body) => nodesIn(body, ({ kind }) => kind !== 'preproc_arg'))
      .filter(({ kind }) => kind === 'declaration');
    found.set(file.path, { tree, text: textOf(file.data), watches: locals.flatMap(watchesOf) });
  }
  return found;
}

export const withWatches = (file: FileEntry, watched: WatchedFile | undefined): FileEntry =>
  watched?.watches.length ? { ...file, data: bytesOf(preamble + edited(watched.text, watched.watches)) } : file;
