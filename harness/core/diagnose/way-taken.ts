/** Where no cause is known: the `return` that ran, the end of the function, or the condition that chose the wrong text. */
import { sharedStart } from '../compare/text.js';
import type { Test } from '../model/cause.js';
import type { Location } from '../model/location.js';
import { isInside } from '../source/tree.js';
import { originOf } from './causes/compiled/origin.js';
import { type Choice, deciderOf } from './moments.js';
import { spans } from './outline.js';
import { testOf } from './quote.js';
import { isUntraceable, offsetOf, type Scene } from './scene.js';

/** A shorter text might be in the expected line by chance. */
const shortestText = 3;

export function wayTaken(scene: Scene): { at?: Location | undefined; test?: Test | undefined } {
  const { exit, choices, outline, code, finding, walks } = scene;
  if (isUntraceable(scene)) return { at: originOf(scene) };
  // Under a test framework, no hook says where the time ran out.
  if (finding.kind === 'limit' && finding.limit === 'cpu' && !finding.at)
    return { at: walks.toSorted((a, b) => b.passes.length - a.passes.length)[0]?.start };
  if (!exit) {
    const chosen = choiceOfText(scene);
    const choice = chosen && deciderOf(chosen, outline);
    return { at: choice?.moment, test: choice && testOf(scene, choice) };
  }
  const [statement] = outline.on(exit, 'return');
  const guard = choices.findLast(({ moment, test, outcome }) => {
    const taken = outcome ? test.body : test.otherwise;
    return statement && taken && moment.call === exit.call && isInside(statement.node, taken);
  });
  // The course's own last line, such as `return result`, is not the student's mistake.
  return code.starterLines?.hasInPlace(exit) && !guard
    ? {}
    : { at: exit, test: guard && testOf(scene, deciderOf(guard, outline)) };
}

/** The last condition, since the output was right, whose other branch has the text that is missing. */
export function choiceOfText({ finding, run, choices, outline }: Scene): Choice | undefined {
  const texts = missingText(finding);
  if (!texts) return undefined;
  const lineStart = (offsetOf(finding, run) ?? 0) - texts.column;
  return choices.findLast(
    ({ moment, untaken }) =>
      moment.printed >= lineStart &&
      outline.files
        .find(({ path }) => path === moment.file)
        ?.literals.filter(({ line, value }) => typeof value === 'string' && spans(untaken, line))
        .flatMap(({ value }) => String(value).split('\n'))
        .map((piece) => piece.trim())
        .some((piece) => piece.length >= shortestText && texts.isMissing(piece)),
  );
}

function missingText(finding: Scene['finding']): { column: number; isMissing(piece: string): boolean } | undefined {
  if (finding.kind === 'not-shown' && typeof finding.matcher === 'string') {
    const { matcher, actual } = finding;
    return {
      column: 0,
      isMissing: (piece) => (matcher.includes(piece) || piece.includes(matcher)) && !actual.includes(piece),
    };
  }
  if (finding.kind !== 'output') return undefined;
  const same = sharedStart(finding.expected, finding.actual);
  const start = finding.expected.slice(0, same).lastIndexOf('\n') + 1;
  const [wanted = '', got = ''] = [finding.expected, finding.actual].map(
    (text) => text.slice(start).trimStart().split('\n')[0],
  );
  return {
    column: same - start,
    isMissing: (piece) => wanted.includes(piece) && (!got.includes(piece) || wanted === piece),
  };
}
