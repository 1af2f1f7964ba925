import { groupBy } from '../../core/support/lists.js';
import type { Id, IdKind, Person } from '../intake/layout.js';
import { spellingsOf, squashed } from './names.js';
import { plainId } from './people.js';

/** A row that has an id, and the kind of its column. */
export interface Fit<Row> {
  row: Row;
  kind: IdKind | undefined;
  /** Both ids are known to be of one kind. */
  isSure: boolean;
}

/** Looks up the rows of a sheet. */
export class Directory<Row extends Person> {
  private readonly byId: Map<string, { row: Row; id: Id }[]>;
  private readonly byName: Map<string, { row: Row }[]>;
  private readonly byGroup: Map<string, Row[]>;
  private readonly kinds: Set<IdKind | undefined>;

  constructor(rows: Row[]) {
    const ids = rows.flatMap((row) => row.ids.map((id) => ({ row, id })));
    const names = rows.flatMap((row) => spellingsOf(row.name).map((spelling) => ({ row, spelling })));
    this.byId = groupBy(ids, ({ id }) => plainId(id.value));
    this.byName = groupBy(names, ({ spelling }) => spelling);
    this.byGroup = groupBy(rows, ({ group = '' }) => squashed(group));
    this.byGroup.delete('');
    this.kinds = new Set(ids.map(({ id }) => id.kind));
  }

  has(kind: IdKind): boolean {
    return this.kinds.has(kind);
  }

  /** Never a row whose id is known to be of another kind. Within a kind, 01 is 1 only if no row has 01 itself. */
  withId({ value, kind }: Id): Fit<Row>[] {
    const found = (this.byId.get(plainId(value)) ?? []).filter(({ id }) => !kind || !id.kind || id.kind === kind);
    const exact = new Set(found.filter(({ id }) => id.value === value).map(({ id }) => id.kind));
    return found
      .filter(({ id }) => id.value === value || !exact.has(id.kind))
      .map(({ row, id }) => ({ row, kind: id.kind, isSure: kind !== undefined && id.kind === kind }));
  }

  named(name: string): Row[] {
    return this.byName.get(squashed(name))?.map(({ row }) => row) ?? [];
  }

  inGroup(name: string): Row[] {
    return this.byGroup.get(squashed(name)) ?? [];
  }
}
