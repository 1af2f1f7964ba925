import { nodesIn } from '../../../source/tree.js';
import type { Finder } from '../finder.js';

/** An editor's empty program: `main` calls nothing, and uses no stream. */
export const doesNothing: Finder = ({ run, outline, source }) => {
  const { script, recording } = run;
  if (script.call || !source.language.syntax?.linksByName || recording.turns.some(({ printed }) => printed))
    return undefined;
  for (const { path, definitions, calls } of outline.files) {
    const main = definitions.find(({ name }) => name === 'main');
    const nodes = main ? nodesIn(main.body) : [];
    if (
      main &&
      !calls.some(({ node }) => nodes.includes(node)) &&
      !nodes.some(({ kind }) => kind === '<<' || kind === '>>')
    )
      return { cause: { kind: 'does-nothing', function: main.name }, at: { file: path, line: main.line } };
  }
  return undefined;
};
