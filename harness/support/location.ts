export interface Location {
  /** Relative to the submission. */
  file: string;
  line: number;
  /** The text of that line. */
  source?: string;
}
