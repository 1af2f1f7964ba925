import { UsageError } from '../../core/support/errors.js';
import { byName } from '../../core/support/text.js';
import type { Ledger, StoredClass } from '../folder/facts.js';
import { folderNames } from '../folder/names.js';
import type { Store } from '../folder/store.js';
import type { HandedIn } from '../intake/intake.js';
import { idsOf, type Student } from '../intake/layout.js';
import type { Input } from './input.js';

export interface Candidate {
  student: Student;
  folder: string;
  kept: Ledger | undefined;
  /** What the input has of theirs. */
  handedIn: HandedIn[];
}

/** Every id by which the folder knows someone. */
export function knownIds(store: Store): string[] {
  const students = store.studentFolders().map((folder) => store.ledger(folder).student);
  return [...students, ...(store.classFacts()?.absent ?? [])].flatMap(idsOf);
}

/** Who gets a row in this run, and the ids of those whom it leaves out though the folder has their work. */
export function candidatesOf(
  submitters: Input['submitters'] | undefined,
  add: boolean,
  store: Store,
  facts: StoredClass | undefined,
): { candidates: Candidate[]; leftOut: string[] } {
  const kept = store.studentFolders().map((folder) => ({ folder, ledger: store.ledger(folder) }));
  const byId = new Map(kept.map((entry) => [entry.ledger.student.id, entry]));
  if (!submitters && kept.length === 0)
    throw new UsageError(`${store.folder} holds no work yet. Give the folder or zip with the class's submissions.`);
  const ownerOf = new Map(
    kept.flatMap(({ ledger: { student } }) => student.ownIds?.map((id) => [id.toLowerCase(), student.id]) ?? []),
  );
  const arrived = new Map(
    submitters?.map((submitter) => {
      const { id, kind } = submitter.student;
      // One student's late work may come under their login, though the download gave a number.
      const owner = add && !kind && submitters.length === 1 && !byId.has(id) && ownerOf.get(id.toLowerCase());
      return owner ? [owner, { ...submitter, student: { id: owner, name: owner } }] : [id, submitter];
    }),
  );
  const members = new Set(facts?.members);
  const stays = (folder: string): boolean => add || (!submitters && (!facts || members.has(folder)));
  const staying = kept.filter(({ folder }) => stays(folder)).map(({ ledger }) => ledger.student.id);
  const ids = [...new Set([...arrived.keys(), ...staying])].sort(byName);
  const folders = folderNames(ids, new Map([...byId].map(([id, { folder }]) => [id, folder])));
  const candidates = [...folders].map(([id, folder]): Candidate => {
    const [ledger, submitter] = [byId.get(id)?.ledger, arrived.get(id)];
    const [was, is] = [ledger?.student, submitter?.student];
    if (was?.kind && is?.kind && was.kind !== is.kind)
      throw new UsageError(
        `${id} is ${was.name} in ${store.folder}, and ${is.name} in this input, whose ids are of another kind. Grade it into another folder.`,
      );
    // A lone file's name says less of a student than the download did.
    const isNameless = ledger && (!submitter || submitter.student.name === id);
    const { late: _, ...student } = { ...submitter?.student, ...(isNameless && ledger.student) } as Student;
    return { student, folder, kept: ledger, handedIn: submitter?.attempts ?? [] };
  });
  return { candidates, leftOut: [...byId.keys()].filter((id) => !folders.has(id)).sort(byName) };
}
