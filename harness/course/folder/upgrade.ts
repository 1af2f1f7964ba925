/** Folders of 1.0.0 and 1.1.0 kept no zone, seed or members of groups. The first command that writes adds them. */
import { groupsIn } from '../sheets/groups.js';
import { machineZone } from '../time/clock.js';
import type { ClassFacts, StoredClass } from './facts.js';
import type { Store } from './store.js';

/** Their times were read in the machine's zone, so that is the one which changes no grade here. */
export function upgraded(store: Store, facts: StoredClass): ClassFacts {
  if (facts.zone) return facts as ClassFacts;
  const students = facts.members.map((folder) => store.ledger(folder).student);
  return { ...facts, zone: machineZone(), seed: seedOf(store, facts), groups: groupsIn(students, facts) };
}

export function seedOf(store: Store, facts: StoredClass | undefined): number | undefined {
  if (!facts || facts.zone) return facts?.seed;
  const present = new Set(store.studentFolders());
  for (const folder of facts.members.filter((name) => present.has(name))) {
    const latest = store.ledger(folder).attempts.at(-1);
    const result = latest && store.marked(folder, latest)?.result;
    if (result && result.score !== null) return result.seed;
  }
  return undefined;
}

/** Call it in turn. Gives what the instructor must be told of the zone. */
export function saveClass(store: Store, facts: ClassFacts, isZoneChosen: boolean): string[] {
  const earlier = store.classFacts()?.zone;
  store.write('class', facts);
  if (earlier === facts.zone) return [];
  const kept = `This folder now keeps its times in the zone ${facts.zone}`;
  return [
    isZoneChosen
      ? `${kept}.`
      : `${kept}, which is this machine's. If the course's is another, give --zone to "adjust".`,
  ];
}
