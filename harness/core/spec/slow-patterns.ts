/** Patterns run on students' output, so one that can take exponential time would let any program stall the grader. */
import { type Concatenation, isDisjointWith, JS, NFA, type NoParent, type Quantifier, visitAst } from 'refa';
import { analyse } from 'scslre';

/** Whether some text can be matched in ever more ways, all of which are tried when what follows does not fit. */
export function isExponential(pattern: string): boolean {
  if (!/\)[*+{]/.test(pattern)) return false;
  const literal = { source: pattern, flags: 'm' };
  return analyse(literal).reports.some(({ exponential }) => exponential) || repeatsOverlap(literal);
}

/** As in `(.|\s)*`, which the search for nested repeats does not find. */
function repeatsOverlap(literal: JS.Literal): boolean {
  const { expression, maxCharacter } = JS.Parser.fromLiteral(literal).parse({
    backreferences: 'disable',
    assertions: 'disable',
    simplify: false,
  });
  const overlaps = ({ alternatives }: Quantifier): boolean => {
    const [only, ...rest] = alternatives.flatMap(({ elements }) => elements);
    const choices = only?.type === 'Alternation' && rest.length === 0 ? only.alternatives : alternatives;
    const again: NoParent<Quantifier> = {
      type: 'Quantifier',
      lazy: false,
      min: 0,
      max: Number.POSITIVE_INFINITY,
      alternatives: choices,
    };
    const starts = choices.map(({ elements }) => {
      const start: NoParent<Concatenation> = { type: 'Concatenation', elements: [...elements, again] };
      return NFA.fromRegex(start, { maxCharacter });
    });
    return starts.some((start, index) => starts.slice(0, index).some((other) => !isDisjointWith(start, other)));
  };
  let found = false;
  visitAst(expression, {
    onQuantifierEnter(node) {
      found ||= node.max === Number.POSITIVE_INFINITY && overlaps(node as Quantifier);
    },
  });
  return found;
}
