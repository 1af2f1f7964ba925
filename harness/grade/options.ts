import type { ToolOptions } from '../languages/language.js';

export interface GradeOptions extends ToolOptions {
  /** Grade only these steps, by id. */
  steps?: string[];
  /** Grade only the cases with this name; failing that, those whose name contains it. */
  case?: string;
  /** The seed of the generated cases. The default is fixed, so grades repeat. */
  seed?: number;
  /** False turns follow-through marks off. */
  followThrough?: boolean;
  /**
   * `auto`, the default, uses bubblewrap where it works. `required` fails without it. `off` never uses it.
   * `{ user }`, for root only, uses bubblewrap where it works, and otherwise runs programs as that user.
   */
  sandbox?: 'auto' | 'required' | 'off' | { user: string };
  /** How many cases run at once. The default is the number of cores. */
  jobs?: number;
}
