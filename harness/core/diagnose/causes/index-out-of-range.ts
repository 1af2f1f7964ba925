import type { Cause } from '../../model/cause.js';
import { isInside } from '../../source/tree.js';
import { isWhole, itemsOf } from '../evaluate.js';
import type { Moment } from '../moments.js';
import type { Part } from '../outline.js';
import { codeOf, lineOf, operandOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder, Found } from './finder.js';

type Access = Pick<Part<'index'>, 'of' | 'index' | 'node'>;
type Loop = Extract<Cause, { kind: 'index-out-of-range' }>['loop'];

export const indexOutOfRange: Finder = (scene) => {
  const { crash, outline, recent, source } = scene;
  const accessesAt = (moment: Moment): Access[] => [
    ...outline.on(moment, 'index'),
    ...outline
      .on(moment, 'call')
      .flatMap(({ name, of, args, node }) => (name === 'pop' ? { of, index: args[0], node } : [])),
  ];
  if (crash?.mishap.is === 'index') return outOfRange(scene, crash.moment, accessesAt(crash.moment));
  // Where no error stops it, it gives nothing, which crashes later or spoils a sum.
  const isSpoilt = crash
    ? crash.mishap.is === 'nothing'
    : /undefined|NaN|"nan"|null/.test(JSON.stringify(actualIn(scene)));
  if (!source.language.constructs?.readsPastEnd || !isSpoilt) return undefined;
  for (const moment of crash ? [crash.moment] : recent) {
    const targets = outline.on(moment, 'assign').map(({ target }) => target);
    // A test may look past the end on purpose, and what it guards on its own line may not have run.
    const hasRun = ({ node }: Access): boolean =>
      outline
        .on(moment, 'if', 'loop')
        .every(
          ({ condition }) => !condition || (!isInside(node, condition) && moment.before.valueOf(condition) === true),
        );
    const reads = outline.on(moment, 'index').filter((read) => !targets.includes(read.node) && (crash || hasRun(read)));
    const found = outOfRange(scene, moment, reads);
    if (found) return found;
    for (const { of, index } of reads) {
      const operand = operandOf(index, moment.before);
      if (typeof operand.value === 'number' && !isWhole(operand.value) && itemsOf(moment.before.valueOf(of)))
        return { cause: { kind: 'wrong-use', use: 'as-index', operand }, at: moment };
    }
  }
  return undefined;
};

const actualIn = ({ finding }: Scene): unknown => ('actual' in finding ? (finding.actual ?? null) : '');

function outOfRange(scene: Scene, moment: Moment, accesses: Access[]): Found | undefined {
  const { before } = moment;
  for (const access of accesses) {
    const [place, length] = [before.placeOf(access), before.lengthOf(access.of)];
    if (place === undefined || length === undefined || (place >= 0 && place < length)) continue;
    const loop = loopBehind(scene, moment, access, length);
    const [of, index] = [codeOf(access.of), operandOf(access.index, before)];
    const cause = { kind: 'index-out-of-range' as const, access: codeOf(access.node), of, index, length, loop };
    return { cause, at: loop?.gives === 'counter' || loop?.gives === 'shrunk' ? loop.at : moment };
  }
  return undefined;
}

function loopBehind(scene: Scene, moment: Moment, { of, index }: Access, length: number): Loop {
  const { outline, walks } = scene;
  const name = outline.nameOf(index) ?? '';
  const walk = walks.findLast(
    ({ loop, passes }) =>
      passes.at(-1)?.includes(moment) &&
      outline.inside(loop.target ?? loop.condition, 'name').some((part) => part.name === name),
  );
  if (!walk) return undefined;
  const at = lineOf(scene, walk.start);
  if (outline.nameOf(walk.loop.over)) return { at, gives: 'item' };
  if ((walk.start.before.lengthOf(of) ?? 0) > length) return walk.loop.over && { at, gives: 'shrunk' };
  const [atHead, now] = [walk.passes.at(-1)?.[0]?.after.valueOf(index), moment.before.valueOf(index)];
  return isWhole(now) && now === length && atHead === now ? { at, gives: 'counter' } : undefined;
}
