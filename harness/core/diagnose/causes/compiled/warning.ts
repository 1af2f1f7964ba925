import type { Finding } from '../../../model/finding.js';
import type { Location } from '../../../model/location.js';
import type { Warning } from '../../../model/recording.js';
import { spans } from '../../outline.js';
import type { Finder } from '../finder.js';
import { calledIn } from './stores.js';

const crashPlaceOf = (finding: Finding): Location | undefined =>
  finding.kind === 'memory' ? finding.at : finding.kind === 'crash' ? finding.frames.at(-1) : undefined;

/** Only warnings of code that is all but surely wrong are kept with a run. A call is about its own function. */
export const warned: Finder = ({ run: { script, recording }, finding, outline }, all) => {
  const { warnings = [], definition } = recording;
  const called = calledIn(outline, recording);
  const place = crashPlaceOf(finding);
  // A line that ends other runs did not run in one that goes on.
  const fatal = place ? [] : all.map((other) => crashPlaceOf(other.finding));
  // `while (c = next())` and `while (*to++ = *from++)` are meant as they are written.
  const isMeant = ({ kind, at }: Warning): boolean =>
    kind === 'assigns-in-test' &&
    !outline.on(at, 'if').some(({ condition }) => outline.inside(condition, 'call').length === 0);
  const warning = warnings
    .filter((other) => !isMeant(other) && !fatal.some((at) => at?.file === other.at.file && at.line === other.at.line))
    .find(({ at }) =>
      place
        ? at.file === place.file && at.line === place.line
        : !script.call || (at.file === definition?.file && spans(called, at.line)),
    );
  return warning && { cause: { kind: 'warning', warning }, at: warning.at };
};
