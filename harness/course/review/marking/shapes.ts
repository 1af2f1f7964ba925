/** What the server tells the page of marking. Both sides read it. */
import type { SourceView } from '../shapes.js';

export interface ItemView {
  id: string;
  text: string;
  points: number;
  /** By a marker, so a marker can remove it. */
  isAdded?: boolean | undefined;
  /** What it was set to on each copy, where those differ. */
  dispute?: string | undefined;
}

export interface RubricView {
  id: string;
  title: string;
  points: number;
  items: ItemView[];
}

/** The class, with as much of each mark as a key needs in order to act at once. */
export interface MarkingView {
  revision: string;
  marker: string;
  hidesNames: boolean;
  steps: RubricView[];
  works: WorkLine[];
  /** The comments that have been made, the most used first. */
  phrases: string[];
}

export interface WorkLine {
  /** An alias, where names are hidden. */
  id: string;
  name: string;
  /** What markers know them by, for the instructor to look up. */
  alias?: string | undefined;
  /** The marker whose share it is in. */
  share?: string | undefined;
  /** In the order of the steps. */
  steps: StepLine[];
}

export interface StepLine {
  mark: MarkView | null;
  /** It has two marks that differ, or an item in dispute, and so no score. */
  isDisputed: boolean;
  flags: Flag[];
}

export type Flag = 'new work' | 'lost comment' | 'two marks' | 'disputed item';

export interface MarkView {
  /** Absent until it is saved. */
  id?: string;
  by: string;
  items: string[];
  /** Absent in the list of the class. */
  comments?: CommentView[] | undefined;
}

/** A line of one of the files of a `WorkView`, by its index there. */
export interface At {
  file: number;
  line: number;
}

export interface CommentView {
  /** Markdown. Empty where it only says which line an item is about. */
  text: string;
  item?: string | undefined;
  at?: At | undefined;
  /** Made by the server, with the marker's own HTML escaped. */
  html?: string | undefined;
  /** The code that it was on, which new work no longer has. */
  lostFrom?: string | undefined;
}

/** All that is shown of one student's work. */
export interface WorkView {
  revision: string;
  id: string;
  /** The digest of the files. */
  work: string;
  files: (SourceView & { starterLines: number[] })[];
  automatic: {
    score: number | null;
    maxScore: number;
    problems: { step: string; text: string; at?: At | undefined }[];
  };
  /** In the order of the steps. */
  steps: StepView[];
}

export interface StepView {
  mark: MarkView | null;
  isOfOtherWork: boolean;
  /** Marks by markers who had not seen it. */
  rivals: MarkView[];
  suggestions: { item: string; places: At[] }[];
  offers: OfferView[];
}

/** What another student got for code that this one has too. */
export interface OfferView {
  /** The function that is equal. Absent if the whole program is. */
  name?: string | undefined;
  at?: At | undefined;
  students: string[];
  mark: MarkView;
}

/** A change to one mark. Making it twice does no more than making it once. With no field, it confirms the mark. */
export interface Edit {
  /** Whether each of these items applies. */
  items?: Record<string, boolean> | undefined;
  add?: CommentView[] | undefined;
  remove?: CommentView[] | undefined;
  /** The step is no longer marked. */
  unmarks?: boolean | undefined;
  /** The mark goes over its rivals. */
  settles?: boolean | undefined;
}

export interface MarkRequest {
  student: string;
  step: string;
  /** The work that was shown. */
  work: string;
  /** The ids of the marks that were shown. Any other stays, as a second mark. */
  seen: string[];
  edit: Edit;
}

export interface ItemRequest {
  step: string;
  /** With only what has changed, so that it undoes no other marker's change. */
  item: { id: string; text?: string | undefined; points?: number | undefined };
}

/** How far marking has come, and how alike it is. */
export interface MarkersView {
  markers: {
    name: string;
    /** How many students their share has, and how many of those are still unmarked. */
    share: number;
    left: number;
    /** In the order of the steps. `uses` is in the order of the items. */
    steps: { count: number; mean: number | null; uses: number[] }[];
  }[];
  /** Each side has only the items that not all sides have. */
  unequal: {
    step: string;
    name?: string | undefined;
    sides: { students: string[]; by: string[]; items: string[] }[];
  }[];
  shares?: Shares | undefined;
}

export interface Shares {
  markers: string[];
  hideNames: boolean;
}
