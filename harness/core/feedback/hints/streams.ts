import { compare } from '../../compare/text.js';
import { type Hint, quote } from '../wording.js';
export const wrongStream: Hint = ({ finding, script }) => {
  if (finding.kind !== 'output' || !script.stderr?.length || !finding.actual.startsWith(finding.expected))
    return undefined;
  const extra = finding.actual.slice(finding.expected.length).trim();
  if (!extra || compare(script.stderr, extra, script.ignore)) return undefined;
  return {
    message: `${quote(extra)} is printed to standard output, but it must go to standard error.`,
    cause: 'prints an error to standard output',
  };
};
