/** The same code gets the same mark: what to offer a marker, and where marks are unequal. */
import type { Piece } from '../../core/source/form.js';
import { groupBy } from '../../core/support/lists.js';
import type { Code } from './code.js';
import type { Comment, Line, Offer, ShownMark, Unequal } from './shapes.js';

/** One mark of one student's step. */
export interface MarkedCode {
  student: string;
  code: Code;
  mark: ShownMark;
}

/** A function of fewer nodes is one that many write alike, whatever the rest of their program is. */
const leastNodes = 25;

/** A top level of a few imports is everyone's, so what is said at its lines is about something else. */
const comparedIn = ({ pieces }: Code): Piece[] =>
  pieces.filter(({ name, lines }) => name !== undefined || lines.length >= leastNodes);

const unique = (all: string[]): string[] => [...new Set(all)];
const nameOf = ({ name = 'the top level' }: Piece): string => name;
const whose = (all: MarkedCode[]): { students: string[]; by: string[] } => ({
  students: unique(all.map(({ student }) => student)),
  by: unique(all.map(({ mark }) => mark.by)),
});

/** Functions come before the top level, whose lines lie around theirs. */
const pieceAt = ({ pieces }: Code, at: Line | undefined): Piece | undefined =>
  at && pieces.find(({ file, line, lastLine }) => file === at.file && line <= at.line && at.line <= lastLine);

const commentsIn = ({ code, mark }: MarkedCode, piece: Piece): Comment[] =>
  mark.comments.filter(({ at }) => pieceAt(code, at) === piece);

const itemsIn = (marked: MarkedCode, piece: Piece): string[] =>
  unique(commentsIn(marked, piece).flatMap(({ item }) => item ?? []));

/** The comment at the same node of a piece of the same form. One on a line with no code goes to the code after it. */
function carried({ text, item, at }: Comment, from: Piece, to: Piece): Comment {
  // The first node of a top level is the whole file.
  const index = from.lines.findIndex((line, node) => line >= (at?.line ?? 0) && (node > 0 || from.name !== undefined));
  return { text, item, at: { file: to.file, line: to.lines.at(index) ?? to.line } };
}

/** Offers that say the same are one, and the commonest comes first. */
function merged(offers: Offer[]): Offer[] {
  return [...groupBy(offers, ({ at, items, comments }) => JSON.stringify([at, items.toSorted(), comments])).values()]
    .map((alike) => ({
      ...(alike[0] as Offer),
      from: unique(alike.flatMap(({ from }) => from)),
      by: unique(alike.flatMap(({ by }) => by)),
    }))
    .sort((a, b) => b.from.length - a.from.length);
}

function wholeOffer(code: Code, other: MarkedCode): Offer {
  const comments = other.mark.comments.flatMap(({ text, item, at, lost }): Comment | [] => {
    const from = pieceAt(other.code, at);
    const to = code.pieces.find(({ form }) => form === from?.form);
    if (from && to) return carried({ text, item, at }, from, to);
    return at || lost ? [] : { text, item };
  });
  return { from: [other.student], by: [other.mark.by], items: other.mark.items, comments };
}

/**
 * For a whole program that others have, their whole marks. For a function, what was put at its lines, and the items
 * with no line that everyone with this function has.
 */
export function offersFor(code: Code, others: MarkedCode[]): Offer[] {
  const isTwin = (other: MarkedCode): boolean => code.form !== undefined && other.code.form === code.form;
  const rest = others.filter((other) => !isTwin(other));
  const ofPieces = comparedIn(code).flatMap((piece) => {
    const sharing = rest.flatMap((other) =>
      other.code.pieces.filter(({ form }) => form === piece.form).map((twin) => ({ other, twin })),
    );
    const isTelling = piece.name !== undefined && piece.lines.length >= leastNodes;
    const isCommon = (item: string): boolean => sharing.every(({ other }) => other.mark.items.includes(item));
    const common = isTelling ? (sharing[0]?.other.mark.items.filter(isCommon) ?? []) : [];
    return sharing.flatMap(({ other, twin }): Offer | [] => {
      const unplaced = common.filter((id) => !other.mark.comments.some(({ item, at }) => at && item === id));
      const items = [...itemsIn(other, twin), ...unplaced];
      const comments = commentsIn(other, twin).map((comment) => carried(comment, twin, piece));
      const at = { file: piece.file, line: piece.line, lastLine: piece.lastLine };
      return items.length + comments.length > 0
        ? { name: nameOf(piece), at, from: [other.student], by: [other.mark.by], items, comments }
        : [];
    });
  });
  return [...merged(others.filter(isTwin).map((other) => wholeOffer(code, other))), ...merged(ofPieces)];
}

function split(all: MarkedCode[], items: string[]): Pick<Unequal, 'items' | 'sides'> | undefined {
  const differing = items.filter((item) => !all.every(({ mark }) => mark.items.includes(item)));
  const had = ({ mark }: MarkedCode): string[] => differing.filter((item) => mark.items.includes(item));
  const sides = [...groupBy(all, (marked) => had(marked).join()).values()].map((side) => ({
    ...whose(side),
    items: had(side[0] as MarkedCode),
  }));
  return sides.length > 1
    ? { items: differing, sides: sides.sort((a, b) => b.students.length - a.students.length) }
    : undefined;
}

/** Equal programs with other items, and equal functions that have an item at their lines for only some. */
export function unequalIn(step: string, marked: MarkedCode[]): Unequal[] {
  const programs = groupBy(
    marked.filter(({ code }) => code.form),
    ({ code }) => code.form,
  );
  const ofPrograms = [...programs.values()].flatMap(
    (twins) => split(twins, unique(twins.flatMap(({ mark }) => mark.items))) ?? [],
  );
  const pieces = groupBy(
    marked.flatMap((one) => comparedIn(one.code).map((piece) => ({ one, piece }))),
    ({ piece }) => piece.form,
  );
  const ofPieces = [...pieces.values()].flatMap((twins) => {
    const all = [...new Set(twins.map(({ one }) => one))];
    const isListed = new Set(all.map(({ code }) => code.form)).size === 1;
    const found = isListed ? undefined : split(all, unique(twins.flatMap(({ one, piece }) => itemsIn(one, piece))));
    return found && twins[0] ? { name: nameOf(twins[0].piece), ...found } : [];
  });
  return [...ofPrograms, ...ofPieces].map((unequal) => ({ step, ...unequal }));
}
