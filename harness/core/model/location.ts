export interface Location {
  /** Relative to the submission. */
  file: string;
  line: number;
  /** The text of that line. */
  source?: string;
}

export interface StackFrame extends Location {
  /** Absent at the top level. */
  function?: string;
}

/** A statement that ran, with the student's own statements that led to it: at most four, the nearest first. */
export interface Place extends StackFrame {
  callers?: StackFrame[];
}
