/** adjustments.yaml. It is the instructor's to edit, so writing keeps its comments and layout. */
import { type Document, isSeq, parseDocument } from 'yaml';
import { bytesOf } from '../../core/model/file.js';
import { YamlFile } from '../../core/spec/yaml-file.js';
import { UsageError } from '../../core/support/errors.js';
import { digest } from '../../host/system/cache.js';
import { contentsOf, put } from '../folder/disk.js';
import type { Store } from '../folder/store.js';
import type { Decision } from './decision.js';
import { decisionsIn, type Entry, parseEntry } from './schema.js';

const name = 'adjustments.yaml';
const blank = `# Your decisions, the earliest first. After an edit, run: stepgrade adjust FOLDER
decisions: []
`;

/** Names each entry by what it says, so the name holds whatever happens to the others. Twins are numbered. */
function idsOf(entries: Entry[]): string[] {
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const id = digest(JSON.stringify(entry)).slice(0, 8);
    const count = (seen.get(id) ?? 0) + 1;
    seen.set(id, count);
    return count > 1 ? `${id}-${count}` : id;
  });
}

interface DecisionsFile {
  file: YamlFile;
  /** Of each entry, in order. */
  ids: string[];
  decisions: Decision[];
}

export function parseDecisions(path: string, data: Uint8Array): DecisionsFile {
  const file = new YamlFile({ path, shownAs: path, data });
  const top = (file.data ?? {}) as Record<string, unknown>;
  const list = top.decisions ?? [];
  if (typeof top !== 'object' || Object.keys(top).join() !== 'decisions' || !Array.isArray(list))
    throw file.mistake(
      [],
      'This file must have the one key "decisions", with a list under it. For none: decisions: []',
    );
  const entries = list.map((entry, index) => {
    const parsed = parseEntry(entry);
    if (!('objection' in parsed)) return parsed;
    const { key, message } = parsed.objection;
    throw file.mistake(['decisions', index, ...(key ? [key] : [])], message);
  });
  const ids = idsOf(entries);
  return { file, ids, decisions: entries.flatMap((entry, index) => decisionsIn(entry, ids[index])) };
}

function open(store: Store): DecisionsFile {
  const data = contentsOf(store.path(name));
  if (!data && store.read('decided'))
    throw new UsageError(
      `${store.path(name)} is missing, and held decisions. Restore it, or to go on with none, write in it: decisions: []`,
    );
  return parseDecisions(store.path(name), data ?? bytesOf(blank));
}

export const readDecisions = (store: Store): Decision[] => open(store).decisions;

/** Remembers that there are decisions, so that the loss of their file shows. */
export function noteDecisions(store: Store, decisions: Decision[]): void {
  if (decisions.length > 0 && !store.read('decided')) store.write('decided', true);
}

/** Call it in turn. Gives the entry's decisions. */
export function addEntry(store: Store, entry: Entry): Decision[] {
  const document = editable(open(store).file);
  const list = document.get('decisions');
  if (isSeq(list)) {
    list.flow = false;
    list.add(document.createNode(entry));
  } else document.set('decisions', document.createNode([entry]));
  const { ids, decisions } = save(store, document);
  return decisions.filter(({ id }) => id === ids.at(-1));
}

/** Call it in turn. Gives the entry's decisions. */
export function removeEntry(store: Store, id: string): Decision[] {
  const { file, ids, decisions } = open(store);
  const index = ids.indexOf(id);
  if (index < 0) throw new UsageError(`There is no decision ${id}. It may have been undone already.`);
  const document = editable(file);
  document.deleteIn(['decisions', index]);
  save(store, document);
  return decisions.filter((decision) => decision.id === id);
}

/** With every value as text, so that an id such as 1e3 is written back as it stands. */
const editable = ({ text }: YamlFile): Document => parseDocument(text, { schema: 'failsafe' });

function save(store: Store, document: Document): DecisionsFile {
  const text = document.toString({ lineWidth: 0 });
  // What could not be read back must not replace what can.
  const saved = parseDecisions(store.path(name), bytesOf(text));
  put(store.path(name), text, true);
  return saved;
}
