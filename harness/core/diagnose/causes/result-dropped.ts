/** A statement works out a value and does nothing with it, such as `name.upper()` or `count + 1`. */
import { itemsOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';

export const resultDropped: Finder = ({ recent, outline, crash }) => {
  for (const moment of crash ? [] : ranIn(recent).filter(({ kind }) => kind === 'line')) {
    const part = outline.on(moment, 'if', 'loop')[0]
      ? undefined
      : outline.read(outline.on(moment, 'statement')[0]?.value);
    const owner = part?.is === 'call' ? moment.before.valueOf(part.of) : undefined;
    const isIdle =
      part?.is === 'call'
        ? typeof owner === 'string' ||
          (outline.language.onlyGives.includes(part.name) &&
            !outline.definitionOf(part.name) &&
            (!part.of || itemsOf(owner)))
        : part?.is === 'binary' && !['and', 'or'].includes(part.operator);
    if (part && isIdle && outline.inside(part.node, 'call').every((call) => call === part))
      return { cause: { kind: 'result-dropped', code: codeOf(part.node) }, at: moment };
  }
  return undefined;
};
