import type { Finder } from './finder.js';

export const argumentCount: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'arguments') return undefined;
  const { moment, mishap } = crash;
  const { name } = mishap;
  const [call, other] = outline.on(moment, 'call').filter((made) => made.name === name);
  const parameters = outline.as(outline.definitionOf(name)?.node, 'function')?.parameters.map(({ text }) => text);
  // A method is also given its object, which a count of the arguments would leave out.
  return call && !other && !call.of && parameters && parameters.length !== call.args.length
    ? { cause: { kind: 'argument-count', name, given: call.args.length, parameters }, at: moment }
    : undefined;
};
