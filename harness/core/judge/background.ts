import type { FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { FixedText } from './slips/fixed-text.js';
import type { Messages } from './slips/messages.js';

/** What the judge knows beyond the one script. */
export interface Background {
  numberKinds: Language['numberKinds'];
  /** The files that the run began with, before the script's own. */
  files: FileEntry[];
  /** What the program spells out, and all that the assignment's cases expect. They tell a slip from a wrong value. */
  fixedText: FixedText;
  messages(): Messages;
}
