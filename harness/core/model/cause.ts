/** Why a case failed, as data. Values are text as the student's language writes them. `feedback/causes/` words them. */

export type Cause =
  /** The function ran past its last line. */
  { kind: 'fell-off-end'; function: string };
