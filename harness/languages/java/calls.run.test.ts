import { expect } from 'vitest';
import { testWith } from '../../testing/tools.js';
import { expectVerdicts } from './testing/verdicts.js';

const shop = `package shop;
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
    static long total(List<Long> all) { long sum = 0; for (long one : all) sum += one; return sum; }
    static Set<String> keys(TreeMap<String, double[]> map) { return map.keySet(); }
    static BigInteger square(BigInteger n) { return n.multiply(n); }
    static String kind(int n) { return "int"; }
    static String kind(long n) { return "long"; }
    static String kind(double n) { return "double"; }
    static String kind(Object n) { return "object"; }
    static String kind(String... all) { return "texts"; }
    static void swap(int[] pair) { int first = pair[0]; pair[0] = pair[1]; pair[1] = first; }
    static Object cycle() { List<Object> list = new ArrayList<>(); list.add(list); return list; }
    static int fib(int n) { while (n > 9) n--; return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static String tag(char letter) { return letter + "!"; }
    static String first() { return WORDS[0]; }
}`;

testWith('javac')('classes with no main take and give values of every kind', async () => {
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
            { call: 'len(j)', returns: 5 },
            { call: 'total([1, 5000000000])', returns: 5000000001 },
            { call: "keys({'b': [1], 'a': [2.5]})", returns: { $set: ['b', 'a'] } },
            { call: 'square(100000000000000000000)', returns: 10n ** 40n },
            { call: 'kind(1)', returns: 'int' },
            { call: 'kind(5000000000)', returns: 'long' },
            { call: 'kind(1.0)', returns: 'double' },
            { call: 'kind(j)', returns: 'object' },
            { call: "kind('a', 'b')", returns: 'texts' },
            { call: 'pair = [1, 2]\nswap(pair)', after: { pair: [2, 1] } },
            { call: "Jar.tag('a')", returns: 'a!' },
            { call: 'Math.abs(-1)', returns: 1 },
          ],
        },
      ],
      [{ call: "keys({'a': []})", returns: { $set: ['z'] } }, /^failed/],
      [{ call: 'cycle()', returns: [[]] }, /^failed/],
      [{ call: "total(['x'])" }, /total\(List<Long>\)/],
      [{ call: 'first(1)' }, /has 0 parameters, but it must take 1/],
      [{ call: 'Jar.size()' }, /must be static/],
      [{ call: 'fib(3)', returns: 2, calls: { fib: 5 } }],
      [{ call: 'first()', variables: { WORDS: ['x', 'y'] }, returns: 'x' }],
    ],
    { main: 'Jar.java' },
  );
  expect(cases[0]?.location).toMatchObject({ file: 'Jar.java', line: 12 });
});

const size = (name: string): object => ({ $object: 'Size', fields: { name } });

testWith('javac')('a crash in a static initialiser fails a call, at its line', async () => {
  const source =
    'public class Main {\n static int share = 1 / Integer.parseInt("0");\n static int one() { return 1; } }';
  const [item] = await expectVerdicts({ 'Main.java': source }, [[{ call: 'one()' }, /ArithmeticException/]]);
  expect(item?.location?.line).toBe(2);
});

testWith('javac')('a final that a static block assigns takes the value of a case, and the rest follows', async () => {
  const source = `public class Main {
  static final int RATE, TWICE, SAME;
  static final String UNIT;
  static {
    SAME = RATE = 3;
    TWICE = RATE * 2;
    if (RATE > 4) UNIT = "kg"; else UNIT = "g";
  }
  static final String LABEL = TWICE + UNIT;
  public static void main(String[] args) { System.out.println(SAME + " " + LABEL); }
}`;
  await expectVerdicts({ 'Main.java': source }, [
    [{ variables: { RATE: 5 }, transcript: '5 10kg\n' }],
    [{ variables: { RATE: 5, SAME: 1, UNIT: 't' }, transcript: '1 10t\n' }],
  ]);
});
