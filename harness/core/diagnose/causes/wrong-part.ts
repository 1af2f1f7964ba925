/** A search never finds its value, because it compares it with the wrong part of each record, or with the whole record. */
import { isEqual, itemsOf } from '../evaluate.js';
import { codeOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const wrongPart: Finder = ({ choices, outline, crash }) => {
  const compared = (crash ? [] : choices).flatMap(({ test, moment }) =>
    outline
      .inside(test.condition, 'binary')
      .filter(({ operator }) => operator === '==' || operator === '!=')
      .flatMap(({ left, right, node }) => [
        { node, moment, wanted: left, side: right },
        { node, moment, wanted: right, side: left },
      ]),
  );
  const matches = new Set(
    compared
      .filter(({ moment, wanted, side }) => isEqual(moment.before.valueOf(wanted), moment.before.valueOf(side)))
      .map(({ node }) => node),
  );
  for (const { node, moment, wanted, side } of compared) {
    const { before } = moment;
    const part = outline.as(side, 'index');
    const record = part && outline.isConstant(part.index) ? part.of : side;
    const [value, fields] = [before.valueOf(wanted), before.valueOf(record)];
    // A number may be in a record by chance.
    if (
      matches.has(node) ||
      typeof value !== 'string' ||
      typeof fields === 'string' ||
      !outline.around(node, 'loop')[0]
    )
      continue;
    const place = itemsOf(fields)?.findIndex((field) => isEqual(field, value)) ?? -1;
    if (place >= 0 && outline.nameOf(wanted))
      return {
        cause: {
          kind: 'wrong-part',
          wanted: operandOf(wanted, before),
          compared: operandOf(side, before),
          holder: `${codeOf(record)}[${place}]`,
        },
        at: moment,
      };
  }
  return undefined;
};
