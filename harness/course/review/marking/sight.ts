/** What one marker may see of the class. */
import { UsageError } from '../../../core/support/errors.js';
import type { GradedClass } from '../../decisions/graded-class.js';
import type { Member } from '../../folder/facts.js';
import type { Marking } from '../../marking/marking.js';
import { aliasesOf, type Hider, hidersFor, showsAll } from './hiding.js';

/** As `review` was started. */
export interface Viewer {
  marker?: string | undefined;
  hideNames?: boolean | undefined;
}

export interface Sight {
  marker: string;
  hidesNames: boolean;
  /** What the page calls a student, and the way back. */
  shown(id: string): string;
  real(shown: string): string;
  alias(id: string): string | undefined;
  hider(id: string): Hider;
  /** Whether the text has the student's name or id. */
  names(id: string, text: string): boolean;
}

/** The shares hide names from everyone who marks under a name. Whoever gives none is the instructor. */
export const hidesNames = (marking: Marking, { marker, hideNames }: Viewer): boolean =>
  Boolean(hideNames || (marker && marking.shares()?.hideNames));

export function sightOf(graded: GradedClass, marking: Marking, viewer: Viewer): Sight {
  const isHidden = hidesNames(marking, viewer);
  const members = new Map(graded.standings().map(({ member }) => [member.student.id, member]));
  const aliases =
    isHidden || marking.shares()?.hideNames ? aliasesOf(graded.facts.outline.title, [...members.keys()]) : undefined;
  let hiderOf: ReturnType<typeof hidersFor> | undefined;
  const hider = (id: string): Hider => {
    hiderOf ??= hidersFor([...members.values()]);
    return hiderOf(members.get(id) as Member);
  };
  const shown = (id: string): string => (isHidden ? (aliases?.get(id) ?? '') : id);
  return {
    marker: marking.marker(viewer.marker ?? 'instructor'),
    hidesNames: isHidden,
    shown,
    real(wanted) {
      const id = [...members.keys()].find((other) => shown(other) === wanted);
      if (id === undefined) throw new UsageError('There is no such student in this class.');
      return id;
    },
    alias: (id) => (isHidden ? undefined : aliases?.get(id)),
    hider: (id) => (isHidden ? hider(id) : showsAll),
    names: (id, text) => text !== '' && hider(id).text(text) !== text,
  };
}
