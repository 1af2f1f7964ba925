import { expect, test } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { closestPairs, matchesOf, withoutCommon } from './pairs.js';
import { printsOf } from './prints.js';
import { tokenizerFor } from './tokens.js';

const starter = `def main():
    with open("data.txt") as file:
        rows = [line.strip().split(",") for line in file if line]
    print(solve(rows), sep="", end="!")
`;
const loop = `def solve(rows):
    total = 0
    for row in rows:
        if len(row) > 2 and row[0] != "x":
            total += int(row[1]) * 2
        else:
            total -= 1
    return total
`;
const disguised = `# All my own work
def solve(table):
    """Adds it up."""
    amount = 0

    for entry in table:  # each one
        if len(entry) > 2 and entry[0] != 'y':
            amount += int(entry[1]) * 2
        else:
            amount -= 1
    return amount
`;
const other = `def solve(rows):
    try:
        return sum(map(lambda r: {"a": r}.get(r.pop(), -1), rows))
    except (KeyError, ValueError) as error:
        raise SystemExit(not error)
`;

async function ranked(sources, teams = Object.keys(sources)) {
  const tokenize = await tokenizerFor('python');
  const prints = (text, all) => printsOf(textFile('a.py', text), tokenize, all);
  const works = Object.entries(sources).map(([id, text], n) => ({ id, team: teams[n], prints: prints(text) }));
  return closestPairs(withoutCommon(works, new Set(prints(starter, true).map(({ hash }) => hash))), 10);
}

test('a copy with other names and comments is found, and its lines, while the starter counts for nothing', async () => {
  const pairs = await ranked({ a: loop + starter, b: disguised + starter, c: other + starter, d: starter });
  expect(pairs.map(({ a, b, similarity }) => [a.id, b.id, similarity])).toEqual([['a', 'b', 1]]);
  expect(matchesOf(pairs[0].a, pairs[0].b)).toMatchObject([{ a: { file: 'a.py', from: 1 }, b: { from: 2 } }]);
});

test('the figure is the same in either order', async () => {
  const [[one], [two]] = [await ranked({ a: loop + other, b: loop }), await ranked({ b: loop, a: loop + other })];
  expect([one.similarity, one.similarity > 0.3 && one.similarity < 1]).toEqual([two.similarity, true]);
});

test('what most of the class shares, and what a group handed in together, is no pair', async () => {
  expect(await ranked({ a: loop, b: loop, c: loop, d: loop, e: other })).toEqual([]);
  expect(await ranked({ a: loop, b: loop }, ['team', 'team'])).toEqual([]);
});

test.each(['c', 'java', 'javascript'])(
  'in %s, names and comments change no token, and structure does',
  async (grammar) => {
    const tokenize = await tokenizerFor(grammar);
    const [plain, renamed, changed] = [
      'a = f(1, "x");',
      '/* mine */ b =\n g(2, "\\n"); // too\n',
      'a = f(a, "x");',
    ].map((statement) => tokenize(`${grammar === 'javascript' ? 'function' : 'void'} run() { ${statement} }`).tokens);
    expect(renamed).toEqual(plain);
    expect(changed).not.toEqual(plain);
  },
);
