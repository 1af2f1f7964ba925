export interface Location {
  /** Relative to the submission. */
  file: string;
  line: number;
  /** The text of that line. */
  source?: string;
  /** For a notebook: which of its code cells holds the line, and where. Both count from 1. */
  cell?: { number: number; line: number };
}

export interface StackFrame extends Location {
  /** Absent at the top level. */
  function?: string;
}

/** A statement that ran, with the student's own statements that led to it: at most four, the nearest first. */
export interface Place extends StackFrame {
  callers?: StackFrame[];
}
