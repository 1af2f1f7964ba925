import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

testWith('javac')('Set.of, Map.of and identity hashes give one order in every run', async () => {
  const source = `import java.util.*;
    public class Main {
      enum Suit { A, B, C, D, E, F }
      public static void main(String[] args) {
        System.out.println(Set.of(1, 2) + " " + Set.of(1, 2, 3, 4, 5) + Map.of(1, 2, 3, 4, 5, 6) + new HashSet<>(List.of(Suit.values())));
      }
    }`;
  const cases = ['a', 'bb', 'ccc', 'dddd'].map((word) => ({ args: [word], transcript: '?\n' }));
  const result = await gradeFiles(assignmentWith({ language: 'java', main: 'Main.java' }, cases), {
    'Main.java': source,
  });
  const printed = new Set(casesOf(result).map(({ evidence }) => evidence.actual));
  expect([...printed]).toEqual([expect.stringMatching(/^\[1, 2\] \[\d/)]);
});

testWith('python3')("a set of Python's objects has one order, and hashing is otherwise as it was", async () => {
  const source = `from dataclasses import dataclass
class Card:
    def __init__(self, n): self.n = n
class Slim: __slots__ = ['n']
@dataclass(frozen=True)
class Spot: x: int
@dataclass
class Open: x: int
def order(): return [card.n for card in {Card(n) for n in range(20)}]
def others():
    slim = Slim()
    return [slim in {slim}, Slim() in {slim}, len({Spot(1), Spot(1)}), Open.__hash__, '__hash__' in vars(Card)]`;
  const cases = [
    { call: 'order()', returns: [...Array(20).keys()] },
    { call: 'others()', returns: [true, false, 1, null, false] },
  ];
  expect((await tryPython(source, cases)).map(verdictOf)).toEqual(['passed', 'passed']);
});

testWith('python3')('so has a set of its functions, methods, classes or bare objects', async () => {
  const source = `from abc import ABC
from copy import deepcopy
class Bell:
    def ring(self): pass
def order(make):
    items = [make() for _ in range(6)]
    return [items.index(item) for item in set(items)]
def functions(): return order(lambda: lambda: 0)
def bare(): return order(object)
def classes(base): return order(lambda: type('Kind', (ABC,) if base else (), {'__module__': __name__}))
def known(): return [{int: 1}[int], type(deepcopy(Bell())) in {Bell}, isinstance(Bell(), ABC)]
def methods():
    bell = Bell()
    return [hash(bell.ring) == hash((hash(bell), Bell.ring)), bell.ring in {bell.ring}, len({Bell().ring, bell.ring})]`;
  const counted = [0, 1, 2, 3, 4, 5];
  const cases = [
    ...['functions()', 'bare()', 'classes(0)', 'classes(1)'].map((call) => ({ call, returns: counted })),
    { call: 'known()', returns: [1, true, false] },
    { call: 'methods()', returns: [true, true, 2] },
  ];
  expect((await tryPython(source, cases)).map(verdictOf)).toEqual(cases.map(() => 'passed'));
});

testWith('c++', 'setarch')('a table of C++ that is keyed by pointers has one order in every run', async () => {
  const source = `#include <cstdio>
    #include <unordered_set>
    int main() {
      std::unordered_set<int *> all;
      for (int n = 0; n < 40; n++) all.insert(new int(n));
      for (int *item : all) std::printf("%d at %p, ", *item, (void *)item);
    }`;
  const cases = ['a', 'b', 'c'].map((word) => ({ args: [word], transcript: '?\n' }));
  const result = await gradeFiles(assignmentWith({ language: 'cpp', main: 'main.cpp' }, cases), { 'main.cpp': source });
  const printed = new Set(casesOf(result).map(({ evidence }) => evidence.actual));
  expect([...printed]).toEqual([expect.stringMatching(/^\d+ at 0x/)]);
});
