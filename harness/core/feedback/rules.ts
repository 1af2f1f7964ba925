import type { RuleFailure } from '../model/finding.js';
import type { Language } from '../model/language.js';
import type { Remark } from '../model/result.js';

/** Each breach, in the spec's words if it has some, and else in those of the language's check of style. */
export const breachesOf = ({ breaches, message, style = '' }: RuleFailure, { styleMessages }: Language): Remark[] =>
  breaches.map(({ at, details = [] }) => ({
    message: message || (styleMessages?.[style]?.(...details) ?? ''),
    location: at,
  }));
