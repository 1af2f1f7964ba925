import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/support/lists.js';
import { byName } from '../../core/support/text.js';
import type { ClassFacts, LateDays, Member } from '../folder/facts.js';
import { inTurnOn, markerOf, openGrades } from '../folder/open.js';
import type { Store } from '../folder/store.js';
import { saveClass, upgraded } from '../folder/upgrade.js';
import { codeReader } from '../marking/code.js';
import { MarkFiles } from '../marking/files.js';
import { Marks } from '../marking/marks.js';
import { finalOf, lastFinals, movesBetween, type ScoreMove } from '../publish/moves.js';
import { type Published, publish, showsHidden } from '../publish/publish.js';
import { Folders } from '../term/folders.js';
import { type Foreseen, followCourse, foresee } from '../term/late-days.js';
import { type Decision, repeated } from './decision.js';
import { type Described, describeEach, describeLosses } from './describe.js';
import { addEntry, readDecisions, removeEntry } from './file.js';
import { resolveEntry } from './resolve.js';
import { decisionsIn, type Entry } from './schema.js';
import { type Standing, standingsOf } from './standing.js';
import { withLearnt } from './waivers.js';

/** What a decision does to the scores. */
export interface Effect {
  moves: ScoreMove[];
  /** Where a mistake that it waives costs points all the same, in words. */
  stillCosts?: string | undefined;
}

export interface Preview extends Effect, Pick<Foreseen, 'elsewhere'> {}

export interface Settled extends Effect {
  decision?: Described | undefined;
  /** It was in force already, so nothing was stored. */
  isRepeat?: boolean;
  /** Absent while a run of `grade` is unfinished: that will write the sheets. */
  published?: Published | undefined;
}

/** A graded class, held in memory for `adjust` and `review`. Other processes may change the folder at any time. */
export class GradedClass {
  private members: Member[] = [];
  private readAt = '';
  readonly markFiles: MarkFiles;
  private codeOf: Marks['codeOf'] = () => undefined;
  private marked: { stamp: string; marks: Marks } | undefined;
  /** The pages that this process last wrote, which are there until the facts change or another process writes. */
  private written: { stamp: string; keys: Set<string> } | undefined;
  private known: { key: string; marks: Marks; standings: Standing[] } | undefined;
  private readonly course: Folders;

  private constructor(
    readonly store: Store,
    public facts: ClassFacts,
  ) {
    this.markFiles = new MarkFiles(store);
    this.course = new Folders(GradedClass.open, this);
  }

  static async open(folder: string): Promise<GradedClass> {
    const { store, facts } = await openGrades(folder);
    const graded = new GradedClass(store, facts);
    graded.refresh();
    return graded;
  }

  /** Changes whenever the facts, the decisions, the marks or one of these other files do. */
  revision(...others: string[]): string {
    return this.stampOf('facts/class.gz', '.stepgrade.json', 'adjustments.yaml', ...others) + this.markFiles.stamp();
  }

  get isBeingGraded(): boolean {
    return markerOf(this.store)?.finished === false;
  }

  decisions(): Decision[] {
    this.refresh();
    return withLearnt(this.store, readDecisions(this.store), this.members);
  }

  marks(): Marks {
    this.refresh();
    const stamp = this.readAt + this.markFiles.stamp();
    if (this.marked?.stamp !== stamp)
      this.marked = { stamp, marks: new Marks(this.facts.outline, this.markFiles.read(), this.codeOf) };
    return this.marked.marks;
  }

  /** In the order of grades.csv. */
  standings(decisions = this.decisions()): Standing[] {
    const marks = this.marks();
    const key = JSON.stringify([this.readAt, decisions, marks.rubrics]);
    const known = this.known?.key === key ? this.known : undefined;
    if (known?.marks === marks) return known.standings;
    // A marker saves at every key, so only those whose marks have changed are worked out again.
    const changed = this.members.filter(({ student }) => !known?.marks.agreesOn(student, marks));
    const byMember = (all: Standing[]): Map<unknown, Standing[]> => groupBy(all, ({ member }) => member.attempts);
    const [old, now] = [
      byMember(known?.standings ?? []),
      byMember([...standingsOf(changed, this.facts, decisions, marks)]),
    ];
    const standings = this.members.flatMap(({ attempts }) => now.get(attempts) ?? old.get(attempts) ?? []);
    this.known = { key, marks, standings };
    return standings;
  }

  /** What would follow, with nothing saved. */
  async preview(request: { make: unknown } | { undo: string }): Promise<Preview> {
    const decisions = this.decisions();
    const before = this.standings(decisions);
    const entry = 'make' in request && resolveEntry(request.make, this.facts.outline, before);
    const added = entry && !repeatedBy(entry, decisions) ? decisionsIn(entry) : [];
    const kept = 'undo' in request ? decisions.filter(({ id }) => id !== request.undo) : decisions;
    const { standings, elsewhere } = await foresee(this, [...kept, ...added], this.course);
    return { ...effectBetween(before, standings, added[0]?.id), elsewhere };
  }

  standingsUnder(decisions: Decision[], lateDays: LateDays | undefined): Standing[] {
    return [...standingsOf(this.members, { ...this.facts, lateDays }, decisions, this.marks())];
  }

  async decide(request: unknown): Promise<Settled> {
    let earlier: Decision[] | undefined;
    const settled = await this.settle((before) => {
      const entry = resolveEntry(request, this.facts.outline, before);
      earlier = repeatedBy(entry, this.decisions());
      return earlier ?? addEntry(this.store, entry);
    });
    return { ...settled, isRepeat: earlier !== undefined };
  }

  undo(id: string): Promise<Settled> {
    return this.settle(() => removeEntry(this.store, id));
  }

  /** Writes the sheets and pages again, as after an edit of adjustments.yaml. */
  republish(): Promise<Settled> {
    return this.settle(() => []);
  }

  /** Says whether students' pages show the hidden cases, from now on. */
  releaseHidden(isReleased: boolean): Promise<Settled> {
    return this.settle(() => {
      if (isReleased !== showsHidden(this.store)) this.store.write('released', isReleased);
      return [];
    });
  }

  /** Says which zone the course's clock has. Times with no offset keep their reading on that clock. */
  setZone(zone: string): Promise<Settled> {
    return this.settle(() => [], zone);
  }

  /** Takes the late days that a course gives. If the sheets then have other scores than the facts, it writes them. */
  async takeLateDays(lateDays: LateDays | undefined): Promise<Published | undefined> {
    const areShown = (standings: Standing[]): boolean =>
      movesBetween(lastFinals(this.store) ?? [], standings.map(finalOf)).length === 0;
    if (areShown(this.standings()) && isDeepStrictEqual(lateDays, this.facts.lateDays)) return undefined;
    return inTurnOn(this.store, () => {
      const before = this.standings();
      const written = new Set(areShown(before) ? before.map(pagesKey) : []);
      const facts = { ...this.facts, lateDays };
      const ofZone = saveClass(this.store, facts, false);
      [this.facts, this.readAt] = [facts, this.stampOf('facts/class.gz')];
      const decisions = this.decisions();
      const after = this.standings(decisions);
      const hasPages = (standing: Standing): boolean => written.has(pagesKey(standing));
      const isShown = after.length === before.length && after.every(hasPages) && ofZone.length === 0;
      if (isShown || this.isBeingGraded) return undefined;
      return { ...publish(this.store, this.facts, after, { decisions, marks: this.marks() }, hasPages), ofZone };
    });
  }

  /** What follows each writing of the sheets: the course's late days are spent again, in all its folders. */
  async withCourse(published: Published): Promise<Published> {
    return this.facts.lateDays ? followCourse(this, this.course, published) : published;
  }

  private async settle(change: (before: Standing[]) => Decision[], zone?: string): Promise<Settled> {
    const settled = await this.settleHere(change, zone);
    const published = settled.published && (await this.withCourse(settled.published));
    return { ...settled, moves: published?.moves ?? settled.moves, published };
  }

  /** The decision is on disk before any sheet is touched, so a kill at any moment loses only what can be made again. */
  private settleHere(change: (before: Standing[]) => Decision[], zone?: string): Promise<Settled> {
    return inTurnOn(this.store, () => {
      const before = this.standings();
      const [decision] = describeEach(change(before));
      const needsZone = zone !== undefined || !this.store.classFacts()?.zone;
      const told = needsZone ? saveClass(this.store, { ...this.facts, zone: zone ?? this.facts.zone }, !!zone) : [];
      const decisions = this.decisions();
      const after = this.standings(decisions);
      const settled = { ...effectBetween(before, after, decision?.id), decision };
      if (this.isBeingGraded) return settled;
      const pagesStamp = (): string => this.stampOf('facts/class.gz', 'facts/finals.gz', 'facts/released.gz');
      const written = this.written?.stamp === pagesStamp() ? this.written.keys : undefined;
      const hasPages = (standing: Standing): boolean => written?.has(pagesKey(standing)) ?? false;
      const published = publish(this.store, this.facts, after, { decisions, marks: this.marks() }, hasPages);
      this.written = { stamp: pagesStamp(), keys: new Set(after.map(pagesKey)) };
      published.ofZone = told;
      return { ...settled, published };
    });
  }

  private refresh(): void {
    const stamp = this.stampOf('facts/class.gz');
    if (stamp === this.readAt) return;
    const stored = this.store.classFacts();
    if (!stored) throw this.store.damaged('class');
    const facts = upgraded(this.store, stored);
    this.members = [...this.store.members(facts)].sort((a, b) => byName(a.student.id, b.student.id));
    [this.facts, this.readAt, this.codeOf] = [facts, stamp, codeReader(this.store)];
  }

  private stampOf(...names: string[]): string {
    const stats = names.map((name) => statSync(this.store.path(name), { throwIfNoEntry: false }));
    return stats.map((stat) => stat && `${stat.ino}-${stat.size}-${stat.mtimeMs}`).join();
  }
}

/** The decisions in force that say all that this entry says, if there are such. */
function repeatedBy(entry: Entry, decisions: Decision[]): Decision[] | undefined {
  const twins = decisionsIn(entry).map((decision) => repeated(decision, decisions));
  return twins.every((twin) => twin !== undefined) ? twins : undefined;
}

/** With the same facts, equal keys give equal pages. */
const pagesKey = ({ member, attempt, result: _, ...rest }: Standing): string =>
  JSON.stringify([member.student.id, attempt && member.attempts.indexOf(attempt), rest]);

const effectBetween = (before: Standing[], after: Standing[], id?: string): Effect => ({
  moves: movesBetween(before.map(finalOf), after.map(finalOf)),
  stillCosts: describeLosses(
    after.map(({ member, applied }) => ({
      student: member.student.id,
      cases: (id !== undefined && applied[id]) || [],
    })),
  ),
});
