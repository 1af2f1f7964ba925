import { join } from 'node:path';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { casesOf, gradeFiles } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { expectVerdicts } from './testing/verdicts.js';

const shop = `package shop;
import java.io.*;
import java.math.BigInteger;
import java.util.*;
public class Jar {
    enum Size { SMALL, LARGE }
    static class Full extends IllegalStateException { Full() { super("no room"); } }
    static final int LIMIT = 10;
    static final String[] WORDS = {"a"};
    private int beans;
    Size size = Size.SMALL;
    public Jar(int beans) { this.beans = beans; }
    void add(int more) { if (beans + more > LIMIT) throw new Full(); beans += more; }
    int size() { return beans; }
    public String toString() { return beans + " beans"; }
    public boolean equals(Object other) { return other instanceof Jar && ((Jar) other).beans == beans; }
    static long total(List<Long> all) { long sum = 0; for (long one : all) sum += one; return sum; }
    static Set<String> keys(TreeMap<String, double[]> map) { return map.keySet(); }
    static BigInteger square(BigInteger n) { return n.multiply(n); }
    static String kind(int n) { return "int"; }
    static String kind(long n) { return "long"; }
    static String kind(double n) { return "double"; }
    static String kind(Object n) { return "object"; }
    static String kind(String... all) { return "texts"; }
    static void swap(int[] pair) { int first = pair[0]; pair[0] = pair[1]; pair[1] = first; }
    static double divide(double a, double b) { return a / b; }
    static Object cycle() { List<Object> list = new ArrayList<>(); list.add(list); return list; }
    static int fib(int n) { while (n > 9) n--; return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static String first() { return WORDS[0]; }
    static int peek(boolean close) throws IOException {
        FileReader in = new FileReader("data.txt");
        int letter = in.read();
        if (close) in.close();
        return letter;
    }
}`;

testWith('javac')('classes with no main take and give values of every kind', async () => {
  const files = { 'data.txt': 'A' };
  const cases = await expectVerdicts(
    { 'src/shop/Jar.java': shop },
    [
      [{ call: 'j = Jar(9)\nj.add(2)' }, /Full: no room/],
      [
        {
          stages: [
            { call: 'j = Jar(4)', returns: { $object: 'Jar', fields: { beans: 4, size: size('SMALL') } } },
            { call: 'j.add(7)', raises: { error: 'IllegalStateException', message: 'no room' } },
            { call: 'j.beans = 5\nj.size = Size.LARGE\nj.size', returns: size('LARGE') },
            { call: 'str(j)', returns: '5 beans' },
            { call: 'len(j)', returns: 5 },
            { call: 'k = Jar(5)\nj == k', returns: true },
            { call: 'total([1, 5000000000])', returns: 5000000001 },
            { call: "keys({'b': [1], 'a': [2.5]})", returns: { $set: ['b', 'a'] } },
            { call: 'square(100000000000000000000)', returns: 10n ** 40n },
            { call: 'kind(1)', returns: 'int' },
            { call: 'kind(5000000000)', returns: 'long' },
            { call: 'kind(1.0)', returns: 'double' },
            { call: 'kind(j)', returns: 'object' },
            { call: "kind('a', 'b')", returns: 'texts' },
            { call: 'pair = [1, 2]\nswap(pair)', after: { pair: [2, 1] } },
            { call: 'divide(-1, 0)', returns: Number.NEGATIVE_INFINITY },
          ],
        },
      ],
      [{ call: "keys({'a': []})", returns: { $set: ['z'] } }, /^failed/],
      [{ call: 'cycle()', returns: [[]] }, /^failed/],
      [{ call: "total(['x'])" }, /total\(List<Long>\)/],
      [{ call: 'Jar.size()' }, /must be static/],
      [{ call: 'fib(3)', returns: 2, calls: { fib: 5 } }],
      [{ call: 'first()', variables: { WORDS: ['x', 'y'] }, returns: 'x' }],
      [{ call: 'peek(true)', files, returns: 65, closesFiles: true }],
      [{ call: 'peek(false)', files, returns: 65, closesFiles: true }, /data\.txt/],
    ],
    { main: 'Jar.java' },
  );
  expect(cases[0]?.location).toMatchObject({ file: 'Jar.java', line: 13 });
});

const size = (name: string): object => ({ $object: 'Size', fields: { name } });

testWith('javac')('a crash in a static initialiser fails a call, at its line', async () => {
  const source =
    'public class Main {\n static int share = 1 / Integer.parseInt("0");\n static int one() { return 1; } }';
  const [item] = await expectVerdicts({ 'Main.java': source }, [[{ call: 'one()' }, /ArithmeticException/]]);
  expect(item?.location?.line).toBe(2);
});

const bank = (take: string): string => `import java.util.*;
public class Main {
    static int taken;
    static class Broke extends Exception { Broke(int by) { super("short by " + by); } }
    static long take(List<Long> coins, int[] log, double fee) throws Broke { ${take} }
    public static void main(String[] args) {
        List<Long> coins = new ArrayList<>(List.of(7L));
        int[] log = {0};
        try {
            while (true) System.out.println(take(coins, log, 0.5) + " " + coins + " " + log[0] + " " + taken);
        } catch (Broke error) {
            System.out.println(error.getMessage());
        }
    }
}`;

testWith('javac')("a stand-in's value, changes and exception reach the student's code", async () => {
  const step = (id: string, item: object): string =>
    stringify({ format: 1, step: id, title: id, points: 1, cases: [{ name: id, ...item }] });
  const folder = scratch({
    'lab/assignment.yaml': stringify({
      format: 1,
      title: 'Bank',
      programs: [{ language: 'java', main: 'Main.java' }],
      reference: { solution: 'solution' },
      followThrough: true,
    }),
    'lab/solution/Main.java': bank(
      'if (coins.isEmpty()) throw new Broke(1); taken++; log[0] = 3; return coins.remove(0);',
    ),
    'lab/a.yaml': step('A', { call: 'take([4], [0], 0.5)', returns: 4 }),
    'lab/b.yaml': step('B', { transcript: '7 [] 3 1\nshort by 1\n' }),
    'lab/c.yaml': step('C', { call: 'Math.abs(-1)', returns: 1 }),
  });
  const result = await gradeFiles(join(folder, 'lab'), { 'Main.java': bank('throw new Broke(9);') });
  expect([result.score, casesOf(result)[0]?.status]).toEqual([2, 'failed']);
});
