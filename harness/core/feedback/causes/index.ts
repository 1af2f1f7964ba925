import type { Cause } from '../../model/cause.js';
import type { Words } from '../wording.js';

/** `message` follows the sentence on what went wrong. `cause` has none of the run's values, so a class can be grouped by it. */
export interface CauseWords {
  message: string;
  cause: string;
}

export type Wordings<Kind extends Cause['kind'] = Cause['kind']> = {
  [K in Kind]: (cause: Extract<Cause, { kind: K }>, words: Words) => CauseWords;
};

const wordings: Wordings = {
  'fell-off-end': (cause) => ({
    message: `${cause.function} reaches its end without a return.`,
    cause: 'reaches its end without a return',
  }),
};

export const describeCause = (cause: Cause, words: Words): CauseWords =>
  (wordings[cause.kind] as (cause: Cause, words: Words) => CauseWords)(cause, words);
