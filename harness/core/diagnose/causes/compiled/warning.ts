import type { Warning } from '../../../model/recording.js';
import { spans } from '../../outline.js';
import type { Finder } from '../finder.js';
import { calledIn } from './stores.js';

/** Only warnings of code that is all but surely wrong are kept with a run. A call is about its own function. */
export const warned: Finder = ({ run: { script, recording }, finding, outline }) => {
  const { warnings = [], definition } = recording;
  const called = calledIn(outline, recording);
  const place = finding.kind === 'memory' ? finding.at : finding.kind === 'crash' ? finding.frames.at(-1) : undefined;
  // `while (c = next())` and `while (*to++ = *from++)` are meant as they are written.
  const isMeant = ({ kind, at }: Warning): boolean =>
    kind === 'assigns-in-test' &&
    !outline.on(at, 'if').some(({ condition }) => outline.inside(condition, 'call').length === 0);
  const warning = warnings
    .filter((other) => !isMeant(other))
    .find(({ at }) =>
      place
        ? at.file === place.file && at.line === place.line
        : !script.call || (at.file === definition?.file && spans(called, at.line)),
    );
  return warning && { cause: { kind: 'warning', warning }, at: warning.at };
};
