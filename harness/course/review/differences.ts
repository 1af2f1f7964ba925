/** What a search for inputs on which students with full marks differ from the reference tells the page. */
import type { ScoreMove } from '../publish/moves.js';

export interface DifferenceView {
  step: string;
  given: string;
  /** The reference's answer. */
  gives: string;
  /** `like` the examples, at an `edge` beyond them, or `disputed` by most of the class. */
  standing: 'like' | 'edge' | 'disputed';
  edges: { id: string; says: string }[];
  students: string[];
  /** How many have full marks in the step. */
  of: number;
  /** What they do instead, the commonest first. */
  answers: { answer: string; students: string[] }[];
}

export interface DifferencesView {
  searched: number;
  tried: { title: string; like: number; edges: number }[];
  differences: DifferenceView[];
  skipped: { id: string; reason: string }[];
  passedOver: { step: string; name: string; why: string }[];
}

export interface SearchState {
  /** How many searches have begun. */
  search: number;
  /** Present while a search or a regrade runs. */
  stage?: { title: string; done: number; total: number } | undefined;
  problem?: string | undefined;
  found?: DifferencesView;
  /** Without `moves`, the class still has to be regraded by the command. */
  added?: { files: string[]; command: string; moves?: ScoreMove[] | undefined };
}
