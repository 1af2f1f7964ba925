/** What marking gives to sheets, pages and commands. All of it is plain data. */

export interface Line {
  file: string;
  line: number;
}

/** An item as it is in force: the spec's, or one that a marker added, with any change made since. */
export interface Item {
  id: string;
  text: string;
  points: number;
  addedBy?: string | undefined;
  /** What it was set to on each copy, where those differ. Null: it was removed there. */
  disputes?: { field: 'text' | 'points'; by: string; value: string | number | null }[];
}

export interface Comment {
  /** Markdown. It may be empty where the comment only puts an item at a line. */
  text: string;
  at?: Line | undefined;
  item?: string | undefined;
}

export interface PlacedComment extends Comment {
  /** The text of its line. */
  code?: string | undefined;
  /** In place of `at`: its line in earlier work, which it could not follow into this. */
  lost?: Line | undefined;
}

/** One marker's mark of one step, with its comments at the lines of the work that counts. */
export interface ShownMark {
  id: string;
  by: string;
  time: string;
  items: string[];
  comments: PlacedComment[];
  score: number;
  /** It was made on other files than those that count now. */
  isOfOtherWork: boolean;
}

export interface MarkedStep {
  id: string;
  title: string;
  points: number;
  /** Null with no mark, with two that differ, or with an item that is in dispute. In a standing, decisions on the step are applied. */
  score: number | null;
  /** The earliest first. */
  marks: ShownMark[];
  /** Those that count. */
  items: Item[];
}

export interface Rubric {
  id: string;
  title: string;
  points: number;
  items: Item[];
}

export interface CodeFile {
  path: string;
  text: string;
  starterLines: number[];
}

/** The work breaks the item's rule. A rule that asks for something has no places. */
export interface Suggestion {
  item: string;
  places: Line[];
}

/** What other students got for the same code. */
export interface Offer {
  /** The function, or "the top level". Absent where the whole program is the same. */
  name?: string | undefined;
  at?: (Line & { lastLine: number }) | undefined;
  /** The students, and those who marked them. */
  from: string[];
  by: string[];
  items: string[];
  /** At this student's lines. */
  comments: Comment[];
}

export interface Unequal {
  step: string;
  /** As in an offer. */
  name?: string | undefined;
  /** Those that only some of the students have. */
  items: string[];
  sides: { students: string[]; by: string[]; items: string[] }[];
}

export interface StudentToMark {
  id: string;
  name: string;
  /** In whose share they are. */
  marker?: string | undefined;
  steps: MarkedStep[];
}

export interface Progress {
  /** Students. One is marked when every step has its score. */
  total: number;
  marked: number;
  markers: {
    name: string;
    /** The students in their share, and those of them who are not yet marked. */
    share: number;
    left: number;
    steps: { id: string; marked: number; mean: number | null; uses: { item: string; count: number }[] }[];
  }[];
}
