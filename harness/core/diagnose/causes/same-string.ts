/** Strings were compared with `==`, which asks whether they are the same object. */
import type { Value } from '../../model/value.js';
import type { TreeNode } from '../../source/tree.js';
import { lastSetting, type Moment, ranIn } from '../moments.js';
import { type Outline, type Part, spans } from '../outline.js';
import { codeOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder } from './finder.js';

interface Compared {
  moment: Moment;
  part: Part<'binary'>;
  /** Of both sides, if they are known to be the same. */
  text: string | undefined;
  /** Whether the run shows that it found them the same. */
  outcome: boolean | undefined;
}

/** The two texts were the same, and the run went on as if they were not. */
export const sameString: Finder = (scene) =>
  blame(comparisonsIn(scene).find(({ text, outcome }) => text !== undefined && outcome === false));

/** One of the texts, or what came of the comparison, was not seen. No pass of it is known to have worked. */
export const stringsByIdentity: Finder = (scene) => {
  const all = comparisonsIn(scene);
  const worked = new Set(all.flatMap(({ part, outcome }) => (outcome ? part : [])));
  const isWritten = (side: TreeNode | undefined, moment: Moment): boolean =>
    scene.outline.isConstant(lastSetting(scene.outline.nameOf(side), moment, scene.outline)?.assign.value ?? side);
  // Equal texts that are both written in the code are one object.
  return blame(
    all.find(
      ({ part, moment }) => !worked.has(part) && !(isWritten(part.left, moment) && isWritten(part.right, moment)),
    ),
  );
};

const blame = (found: Compared | undefined): ReturnType<Finder> =>
  found && { cause: { kind: 'same-string', code: codeOf(found.part.node), text: found.text }, at: found.moment };

/** Each time that a string was compared with what is not known to differ from it. */
function comparisonsIn(scene: Scene): Compared[] {
  const { outline, recent } = scene;
  if (!outline.language.comparesStringsByIdentity) return [];
  return ranIn(recent).flatMap((moment) =>
    partsAt(moment, outline).flatMap((part): Compared[] => {
      const sides = [part.left, part.right];
      const values = sides.map((side) => moment.before.valueOf(side));
      const known = values.filter((value) => value !== undefined);
      const isOfStrings = sides.some((side) => isString(side, moment, outline));
      if (!isOfStrings || known.some((value) => typeof value !== 'string' || value !== known[0])) return [];
      const text = known.length === 2 ? String(known[0]) : undefined;
      return [{ moment, part, text, outcome: outcomeOf(part, moment, scene) }];
    }),
  );
}

/** The test of a `do` loop has a step on its own line, at the statement's end. */
function partsAt(moment: Moment, outline: Outline): Part<'binary'>[] {
  const begun = outline.on(moment, 'binary');
  const parts = begun.length > 0 ? begun : outline.inside(outline.scopeAt(moment), 'binary');
  return parts.filter(
    ({ operator, node }) => ['==', '!='].includes(operator) && (parts === begun || node.line === moment.line),
  );
}

/** A character has the value of a text too, so the value alone does not tell. */
function isString(node: TreeNode | undefined, { before }: Moment, outline: Outline): boolean {
  const part = outline.read(node);
  const value = before.valueOf(node);
  if (before.seen(node)) return before.seen(node)?.type === 'String';
  if (part?.is === 'index' && before.seen(part.of)?.type === 'String[]') return true;
  if (part?.is === 'call' && givesString.includes(part.name)) return !outline.definitionOf(part.name);
  return typeof value === 'string' && (part?.is === 'literal' || value.length !== 1);
}

const givesString = ['substring', 'toLowerCase', 'toUpperCase', 'trim', 'strip', 'toString', 'replace', 'nextLine'];

/** The run shows it where the statement's result would be another if the comparison had gone the other way. */
function outcomeOf(part: Part<'binary'>, moment: Moment, scene: Scene): boolean | undefined {
  const { node, value } = resultAt(moment, scene) ?? {};
  const [ifSame, ifNot] = [true, false].map((isSame) =>
    moment.before.supposing([part.node], isSame === (part.operator === '==')).valueOf(node),
  );
  return typeof value !== 'boolean' || ifSame === ifNot ? undefined : ifSame === value || ifNot === !value;
}

/** The expression that a step worked out, and its value in the run. */
function resultAt(
  moment: Moment,
  { outline, choices }: Scene,
): { node: TreeNode | undefined; value: Value | undefined } | undefined {
  const choice = choices.find((other) => other.moment === moment);
  // Where the body is on the same line and changed nothing, the outcome was only worked out, from the texts.
  const isUnseen =
    outline.statementsOf(choice?.test.body)[0]?.line === moment.line && moment.kind === 'line' && !hasEffect(moment);
  if (choice) return isUnseen ? undefined : { node: choice.test.condition, value: choice.outcome };
  const [statement] = outline.on(moment, 'if', 'loop', 'return', 'assign');
  if (statement?.is === 'return') return { node: statement.value, value: moment.value?.value };
  if (statement?.is === 'assign') return { node: statement.value, value: moment.after.valueOf(statement.target) };
  const { next } = moment;
  return statement?.is === 'loop' && next && !next.gap
    ? { node: statement.condition, value: next.kind !== 'end' && spans(statement.body, next.line) }
    : undefined;
}

const hasEffect = ({ variables, printed, previous }: Moment): boolean =>
  printed !== previous?.printed ||
  Object.entries(variables).some(([name, { text }]) => text !== (previous.variables[name]?.text ?? text));
