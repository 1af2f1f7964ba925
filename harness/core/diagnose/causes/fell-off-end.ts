/** A function gave nothing back where a value was needed. */
import { isEqual } from '../evaluate.js';
import { lastSetting, type Moment, ranIn } from '../moments.js';
import { barTo, codeOf, lineOf } from '../quote.js';
import { isNothing, printerOfNothing, type Scene } from '../scene.js';
import type { Finder } from './finder.js';
import { exitsOf } from './first-pass.js';

export const fellOffEnd: Finder = (scene) => {
  const { outline, wrong, walks, moments } = scene;
  const exit = emptyExit(scene);
  const name = exit?.function;
  if (!exit || !name) return undefined;
  const scope = outline.scopeAt(exit);
  if (exit.kind === 'return')
    return outline.on(exit, 'return')[0]?.value
      ? undefined
      : { cause: { kind: 'bare-return', function: name }, at: exit };

  // A closing `pass` or docstring runs too, and says nothing of how the end was reached.
  const last =
    ranIn(exit.ofCall).findLast(
      (moment) => outline.on(moment, 'statement', 'assign', 'if', 'loop', 'break').length > 0,
    ) ?? exit;
  const call = outline.as(outline.on(last, 'statement')[0]?.value, 'call');
  const inner = moments[last.index - 1];
  if (
    call &&
    inner?.function === call.name &&
    inner.depth > exit.depth &&
    (call.name === name || (inner.value?.value ?? null) !== null)
  )
    return { cause: { kind: 'result-dropped', code: codeOf(call.node) }, at: last };

  const returns = outline.inside(scope, 'return').filter(({ value }) => value);
  if (returns.length === 0) {
    const answer = Object.entries(exit.variables).findLast(([, { value }]) => isEqual(value, wrong?.expected))?.[0];
    const prints = exit.printed > (exit.ofCall[0]?.printed ?? 0);
    return {
      cause: { kind: 'no-return', function: name, answer, prints },
      // A function that prints may be meant to, and then it is the caller's print that is one too many.
      at:
        (prints && printerOfNothing(scene)) ||
        lineOf(scene, exit, outline.inside(scope, 'statement', 'assign').at(-1)?.node),
    };
  }
  const walk = walks.findLast((other) => other.last === last && other.isFinished);
  const body = walk?.passes.length === 0 ? walk.loop.body : undefined;
  const misplaced =
    outline.as(outline.statementsOf(body).at(-1), 'return') ??
    exitsOf(body, outline)?.findLast(({ is }) => is === 'return');
  if (walk && misplaced)
    return {
      cause: { kind: 'return-in-loop', loop: lineOf(scene, walk.start) },
      at: lineOf(scene, exit, misplaced.node),
    };
  const near = returns.filter(({ node }) =>
    outline.around(node, 'if', 'loop').some((guard) => guard.node.line === last.line),
  );
  const bar = near[0] && (near.length === 1 || !walk?.passes.length) ? barTo(scene, near[0].node, exit) : undefined;
  return { cause: { kind: 'fell-off-end', function: name, bar, loop: walk && lineOf(scene, walk.start) }, at: last };
};

/** Where the nothing came from that was returned or printed, or that crashed the program. */
function emptyExit(scene: Scene): Moment | undefined {
  const { crash, exit, outline, moments } = scene;
  const printer = printerOfNothing(scene);
  const use = crash ? crash.mishap.is === 'nothing' && crash.moment : (printer ?? (isNothing(scene) && exit));
  if (!use) return undefined;
  const sets = outline
    .on(use, 'name')
    .flatMap(
      ({ name, node }) =>
        (use.kind !== 'end' && use.before.valueOf(node) === null && lastSetting(name, use, outline)?.moment) || [],
    );
  const inner = [...sets, ...(crash || printer ? [use] : [])]
    .map((moment) => [moment, moments[moment.index - 1]] as const)
    .find(
      ([moment, before]) =>
        before && before.depth > moment.depth && (before.kind === 'end' || before.value?.value === null),
    );
  return inner?.[1] ?? (crash ? undefined : exit);
}
