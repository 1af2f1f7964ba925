import { find } from '../../compare/text.js';
import { actor, capital, type Hint, meaning, quote } from '../wording.js';

const closeUp = (line: string): string => (/^\s*\S(\s+\S)+\s*$/.test(line) ? line.replace(/\s/g, '') : line);
const oneSpace = (line: string): string => line.replace(/(?<=\S)[ \t]+(?=\S)/g, ' ');

/** Where wording is free: a line that would show what it must, but for the spaces within it. */
export const spacesInFreeText: Hint = (failed) => {
  const { finding, script } = failed;
  if (finding.kind !== 'not-shown') return undefined;
  const line = finding.actual
    .split('\n')
    .find((text) =>
      [oneSpace(text), closeUp(text)].some((near) => near !== text && find(finding.matcher, near, script.ignore)),
    );
  if (line === undefined) return undefined;
  return {
    message: `${capital(actor(failed))} must show ${meaning(finding.matcher)}, but has extra space within it: ${quote(line)}.`,
    cause: 'the output has extra space within a line',
  };
};
