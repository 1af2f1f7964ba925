/** Cases that a wrong program would pass. */
import { anyText, type Script, type Template } from '../../core/model/assignment.js';

const demands = (template: Template = []): boolean =>
  template.some(
    (part) => typeof part === 'string' || 'near' in part || ('pattern' in part && part.pattern !== anyText),
  );
const any = (record: object): boolean => Object.keys(record).length > 0;

function expectsSomething(run: Script): boolean {
  return Boolean(
    run.turns.some(
      ({ prints, shows, never, message, type }) =>
        demands(prints) || shows.length + never.length > 0 || message || (typeof type === 'object' && 'from' in type),
    ) ||
      [run, ...run.stages].some(({ returns, after }) => returns !== undefined || any(after)) ||
      run.stages.some(({ raises }) => raises) ||
      run.outcomes ||
      run.holds ||
      run.exit ||
      run.closesFiles ||
      any(run.calls) ||
      demands(run.stderr) ||
      Object.values(run.filesAfter).some((file) => !('text' in file) || file.text.length === 0 || demands(file.text)),
  );
}

/** Why these runs check nothing, if they do not. To end after certain lines is something. */
export function whyNothingIsChecked(runs: Script[]): string | undefined {
  const stops = ({ ending }: Script): boolean => ending === 'waits' || ending === 'any';
  if (runs.some((run) => expectsSomething(run) || (run.turns.length > 1 && !stops(run)))) return undefined;
  if (runs.some(({ ending }) => ending === 'waits'))
    return 'a program that only reads would pass. If the program reads to the end of its input, end the input with {eof}.';
  if (runs.some(({ filesAfter }) => any(filesAfter)))
    return 'a missing file fits {any} too. Write {exists: true} or {equals: PATH}.';
  return runs.some(({ call }) => call)
    ? 'a function that does nothing would pass. Say what it "returns", "raises" or prints.'
    : 'a program that does nothing would pass. Say what it prints or writes.';
}
