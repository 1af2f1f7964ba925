/** What the server tells the page. It imports nothing, since both sides read it. */

/** The keys of adjustments.yaml. */
export type Draft = Record<string, string | undefined>;
export type Proposal = { make: Draft } | { undo: string };

export interface EffectView {
  moves: { id: string; name: string; from: number | null; to: number | null }[];
  /** Where the mistake that is waived costs points all the same. */
  stillCosts?: string | undefined;
  /** What late days would move in the course's other folders. */
  elsewhere?: { folder: string; moves: EffectView['moves'] }[];
}

export interface SavedView extends EffectView {
  id: string;
  student?: string | undefined;
  text: string;
  /** It was in force already, so nothing was stored. */
  isRepeat: boolean;
  remarks: string[];
}

export interface ClassView {
  revision: string;
  title: string;
  maxScore: number;
  isBeingGraded: boolean;
  steps: { id: string; title: string; points: number }[];
  students: StudentLine[];
  mistakes: MistakeView[];
  causes: CauseView[];
  decisions: DecisionView[];
  /** Absent until `similar` has run. */
  pairs?: PairLine[] | undefined;
  policy: Draft;
  takesBest: boolean;
}

export interface StudentLine {
  id: string;
  name: string;
  status: string;
  score: number | null;
  maxScore: number;
  /** In the order of the class's steps. */
  stepScores: (number | null)[];
  isLate: boolean;
  isAdjusted: boolean;
  flags: string[];
  /** Those of a group, for each of whom a decision can be made. */
  members?: { id: string; name: string }[] | undefined;
}

/** A line in parts, with unseen characters drawn where it differs from another. */
export type Line = { text: string; marked?: boolean | undefined }[];

export interface MistakeView {
  id: string;
  aspect: 'wording' | 'logic' | 'fault';
  cause: string;
  example?: string | undefined;
  wording?: { expected: Line; actual: Line } | undefined;
  settle: Draft;
  /** The id of the decision that has settled it. */
  settledBy?: string | undefined;
  stillCosts?: string | undefined;
  steps: string[];
  students: string[];
}

export interface CauseView {
  key: string;
  words: string;
  students: string[];
}

export interface DecisionView {
  id: string;
  student?: string | undefined;
  text: string;
  at?: string | undefined;
}

export interface SourceView {
  path: string;
  text: string;
}

export interface Spot {
  file: string;
  line: number;
}

export interface CaseView {
  step: string;
  name: string;
  hidden: boolean;
  /** A decision has made it pass, or dropped it. */
  isSettled: boolean;
  /** The gravest first. */
  mistakes: { id: string; at?: Spot | undefined }[];
  /** The keys of its causes. */
  causes: string[];
  /** The small edit that makes all shown cases pass. */
  edit?: { line: number; before: string; after: string } | undefined;
  /** Made by `markup`, so a student's text is escaped in it. */
  html: string;
}

export interface StudentView {
  id: string;
  /** Why there is no score or no code. */
  remarks: string[];
  told: string[];
  attempts: { time?: string | undefined; score: number | null; counts: boolean }[];
  files: SourceView[];
  cases: CaseView[];
}

export interface PairLine {
  a: string;
  b: string;
  similarity: number;
}

export interface Span {
  file: string;
  from: number;
  to: number;
}

export interface PairView {
  a: SourceView[];
  b: SourceView[];
  matches: { a: Span; b: Span }[];
}
