/** Whatever a spec holds, it loads or is refused with its line. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf } from '../../core/model/file.js';
import { parseAssignment } from '../../core/spec/parse.js';
import { parseCall } from '../../core/spec/statements.js';
import { checkPattern, NotationError, parseTranscript } from '../../core/spec/template.js';
import { UsageError } from '../../core/support/errors.js';
import { fuzz, soup } from '../../testing/fuzz.js';

const file = (path: string, text: string) => ({ path, shownAs: path, data: bytesOf(text) });
const head = file('assignment.yaml', 'format: 1\ntitle: T\nprograms: [{language: python, main: a.py}]');

/** The message with which the case is refused. Any other error is thrown. */
function refusal(body: string): string | undefined {
  const step = file('a.yaml', `format: 1\nstep: A\ntitle: T\npoints: 1\ncases:\n- name: one\n  ${body}\n`);
  try {
    parseAssignment('/lab', head, [step], { file: () => undefined, folder: () => undefined });
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

const parsesOrRefuses = (parser: (text: string) => unknown[]) => (text: string) => {
  try {
    expect(parser(text).length).toBeGreaterThan(0);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
  }
};
const ofTranscript = '<<|>>|{|}|{any}|{eof}|{near:|1| within |{pattern:|{optional:|{char:|110000|(|)|+|*|[|]|\\|\n|a';
const ofCall = `f|.|(|)|[|]|{|}|:|,|=|==|'|"|\\|-|1|e9|.inf|set|None| |\n|__proto__`;
const ofPattern = '( (?: (?= (?<! (?<n> ) )* )+ ){2,} | a b . \\s \\w \\1 \\b [^a] [] * + ? {3} {0,99} ^ $';

fuzz('any transcript is parsed or refused', 2000, soup(ofTranscript.split('|')), parsesOrRefuses(parseTranscript));
fuzz('any call is parsed or refused', 2000, soup(ofCall.split('|')), parsesOrRefuses(parseCall));
fuzz(
  'any pattern is allowed or refused',
  200,
  soup(ofPattern.split(' '), 6),
  parsesOrRefuses((text) => parseTranscript(`{pattern:(?:${text})+}`)),
);

const keys =
  'call returns raises stages after files filesAfter path equals draws from pick file turns shows type near within pattern ' +
  'rule forbid python generate count values runs tests correct faulty stdin now exit weight $near $set $map $object fields __proto__';
const key = fc.constantFrom(...keys.split(' '));
const leaf = fc.constantFrom(
  ...'f()|1|-1|.nan|1..3|null|true|""|a|*x|&x [*x]|&y {*y : 1}|!!binary YQ==|!!set {a}|[]|{}'.split('|'),
);
const { node } = fc.letrec<{ node: string }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 4 },
    leaf,
    fc.array(tie('node'), { maxLength: 2 }).map((items) => `[${items.join(', ')}]`),
    fc
      .array(fc.tuple(key, tie('node')), { maxLength: 2 })
      .map((pairs) => `{${pairs.map((pair) => pair.join(': ')).join(', ')}}`),
  ),
}));

fuzz('any case is loaded, or refused with its line', 500, fc.array(fc.tuple(key, node), { maxLength: 3 }), (pairs) => {
  expect(refusal(pairs.map((pair) => pair.join(': ')).join('\n  ')) ?? 'a.yaml:0: ').toMatch(/^a\.yaml:\d+: /);
});

const deep = (open: string, close: string): string => open.repeat(20_000) + close.repeat(20_000);

test.each([
  ['a call', `call: f(${deep('[', ']')})`],
  ['a value', `returns: ${deep('[', ']')}`],
  ['a list of lists', `returns:\n    ${'- '.repeat(20_000)}1\n  call: f()`],
  ['a mark', `transcript: "${deep('{optional:a', '}')}"`],
  ['a pattern', `turns: [{shows: [{pattern: '${deep('(?:a', ')*')}'}]}]`],
  ['a key', 'returns: &x {*x : 1}'],
])('%s that is nested without end is refused', (_, body) => {
  expect(refusal(body)).toMatch(/^a\.yaml:[789]: /);
});

test('a rule whose body is indented too little is refused', () => {
  expect(refusal('rule:\n    message: No\n    forbid:\n      python:\n      any: [{kind: a}]')).toMatch(
    /:11: any: .*The keys are python/,
  );
});

test.each(['(a+)+$', '^(\\w+\\s*)*!', '(.|\\s)*end', '(?:a|ab|b)+c', '(\\d+,?)+;'])(
  '%s is refused as too slow',
  (pattern) => {
    expect(refusal(`turns:\n  - shows: [{pattern: '${pattern}'}]`)).toMatch(/^a\.yaml:8: shows: .*exponential time/);
    expect(refusal(`transcript: '{pattern:${pattern}}'`)).toMatch(/^a\.yaml:7: .*exponential time/);
  },
);

test.each(['(\\d+,)+\\d+', '(.|\\n)*end', '(?:.*\\n)*x', '.*a.*b', '(a|b)+\\1', '(?:(?!x).)*y', '(\\d{1,3}\\.){3}'])(
  '%s is allowed',
  (pattern) => {
    expect(checkPattern(pattern)).toBe(pattern);
  },
);
