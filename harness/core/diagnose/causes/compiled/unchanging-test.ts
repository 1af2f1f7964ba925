import { nodesIn } from '../../../source/tree.js';
import { codeOf, lineOf } from '../../quote.js';
import { isUntraceable } from '../../scene.js';
import type { Finder } from '../finder.js';
import { loopsAt } from './loops.js';

/** The run was stopped inside a loop that has no way out but its test, and that leaves all that the test reads as it is. */
export const unchangingTest: Finder = (scene) => {
  const { finding, outline } = scene;
  const at =
    finding.kind === 'limit' && isUntraceable(scene)
      ? (finding.at ?? scene.run.recording.turns.at(-1)?.sources.at(-1)?.at)
      : undefined;
  for (const { node, condition } of loopsAt(scene, at)) {
    if (!at || !condition || outline.inside(condition, 'call', 'assign', 'index', 'member', 'unary').length > 0)
      continue;
    if (
      outline.inside(node, 'break', 'return').length > 0 ||
      nodesIn(node).some(({ kind, text }) => kind === 'goto' || text === 'exit')
    )
      continue;
    const home = outline.around(node, 'function')[0]?.node;
    const names = [...new Set(outline.inside(condition, 'name').map(({ name }) => name))];
    const repeated = node.children.filter(({ field }) => field !== 'initializer');
    // In C, a function changes a variable through its address. In C++, any call or stream may.
    const mayChange = (name: string): boolean =>
      repeated.some((part) => outline.settersOf(name, part).length > 0) ||
      repeated
        .flatMap((part) => outline.readsOf(name, part))
        .some(
          ({ parent }) =>
            (/argument_list|pointer_expression/.test(parent?.kind ?? '') &&
              outline.as(parent?.parent, 'call')?.name !== 'printf') ||
            parent?.children[1]?.kind === '>>',
        ) ||
      outline
        .readsOf(name, home)
        .some(({ parent }) => parent?.kind === 'pointer_expression' && parent.parent?.kind !== 'argument_list');
    const isLocal = (name: string): boolean =>
      outline.inside(home, 'name').some((part) => part.name === name && part.node.field === 'declarator');
    const callsOwn = outline.inside(node, 'call').some(({ name }) => outline.definitionOf(name));
    const variables = names.filter(isLocal);
    if (variables.length === 0 || names.some(mayChange) || (callsOwn && variables.length < names.length)) continue;
    const head = lineOf(scene, { file: at.file, line: condition.line });
    return {
      cause: {
        kind: 'condition-unchanged',
        code: codeOf(outline.read(condition)?.node),
        operands: variables.map((code) => ({ code })),
      },
      at: head,
    };
  }
  return undefined;
};
