/** Finds the line and the cause of each shown case that failed. */
import { isSound } from '../grade/verdict.js';
import type { RunCase } from '../model/assignment.js';
import { traitsOf } from '../model/finding.js';
import type { Why } from '../model/why.js';
import type { Source } from '../source/source.js';
import { groupBy } from '../support/lists.js';
import { signOf } from '../trace/choose.js';
import { causes } from './causes/index.js';
import { type Code, withSource } from './locate.js';
import { Outline } from './outline.js';
import { patternIn } from './pattern.js';
import { type Scene, type ShownCase, sceneOf } from './scene.js';
import { wayTaken } from './way-taken.js';

export type { Scene, ShownCase };

export async function findWhy(shown: ShownCase[], source: Source, code: Code): Promise<Map<RunCase, Why>> {
  const failing = shown.filter(({ verdict }) => !isSound(verdict));
  if (failing.length === 0) return new Map();
  try {
    const setting = { source, code, shown, outline: new Outline(await source.own(), source.language.constructs) };
    const scenes = failing.map((failed) => sceneOf(failed, setting));
    const whys = new Map(scenes.map((scene) => [scene.item, whyIn(scene, scenes)]));
    shareLines(failing, whys, code);
    return whys;
  } catch {
    // Code can be nested too deep to follow. The verdicts stand, and are shown as they are.
    return new Map();
  }
}

/** A case that was not traced gets the line of a traced one that fails alike, so that a report has the two as one mistake. */
function shareLines(failing: ShownCase[], whys: Map<RunCase, Why>, code: Code): void {
  for (const alike of groupBy(failing, ({ verdict }) => signOf(verdict, code)).values()) {
    const traced = alike.find(({ trace }) => trace);
    const lines = traced && whys.get(traced.item)?.lines;
    for (const { item, trace } of alike) {
      const why = whys.get(item);
      if (lines && why && !trace && !why.lines.cause) why.lines = { ...lines };
    }
  }
}

function whyIn(scene: Scene, all: Scene[]): Why {
  const { finding, code } = scene;
  if (finding.spoiledAt || (finding.kind !== 'crash' && traitsOf(finding).scope !== 'case')) return { lines: {} };
  const { at, test } = wayTaken(scene);
  const why: Why = { pattern: patternIn(scene), test, lines: { run: withSource(at, code.files) } };
  for (const find of causes) {
    const found = find(scene, all);
    if (found)
      return {
        ...why,
        cause: found.cause,
        lines: { cause: withSource(found.at, code.files), run: withSource(found.near ?? at, code.files) },
      };
  }
  return why;
}
