import { nearest } from '../../support/suggest.js';
import { clip } from '../../support/text.js';
import { spans } from '../outline.js';
import type { Finder } from './finder.js';

export const unknownName: Finder = ({ crash, outline, source }) => {
  if (crash?.mishap.is !== 'unknown-name') return undefined;
  const { moment, mishap } = crash;
  const { name } = mishap;
  const file = outline.files.find(({ path }) => path === moment.file);
  const functions = file?.definitions ?? [];
  const scope = outline.scopeAt(moment);
  // What is defined too late, or only on a path that was not taken, is not unknown.
  if (outline.definitionOf(name)) return undefined;
  const [setter] = outline.settersOf(name, file?.tree);
  const takes = outline
    .inside(file?.tree, 'function')
    .find(({ parameters }) => parameters.some(({ text }) => text === name));
  const owner = functions.findLast(({ node }) => spans(node, (setter ?? takes)?.node.line ?? 0));
  if (setter && (!owner || spans(owner.node, moment.line))) return undefined;

  const isCalled = outline.on(moment, 'call').some((call) => call.name === name && !call.of);
  const isCompared = outline.on(moment, 'statement').some(({ value }) => {
    const part = outline.as(value, 'binary');
    return part?.operator === '==' && outline.nameOf(part.left) === name;
  });
  const variables = [
    ...Object.keys(moment.variables),
    ...outline
      .inside(scope, 'assign', 'loop')
      .flatMap(({ target }) => outline.namesSetBy(target).map((set) => set.name)),
  ];
  const known = isCalled
    ? functions.map((other) => other.name)
    : [...variables, ...Object.values(source.language.words)];
  const near = owner ? undefined : (nearest(name, known) ?? known.find((other) => isShortFor(name, other)));
  const use = isCalled ? 'call' : isCompared ? 'comparison' : 'value';
  return {
    cause: {
      kind: 'unknown-name',
      name: clip(name, 60),
      near,
      ownedBy: owner?.name,
      use,
      variables: Object.keys(moment.variables),
    },
    at: moment,
  };
};

const isShortFor = (short: string, long: string): boolean => short.length > 2 && long.startsWith(short);
