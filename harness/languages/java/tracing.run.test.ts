import { expect } from 'vitest';
import { dialogueOf, stepsOf, stuckOf, withProgram } from '../../testing/runs.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('javac');
const trace = { first: 1000, resume: 1000, most: 1000 };

test('a trace has each line with its variables after it ran, and runs nothing of the program', async () => {
  const source = `import java.util.*;
public class Main {
  static long total;
  enum Suit { HEARTS }
  static class Box {
    double größe;
    Box(int n) {
      größe = n;
    }
    public String toString() { System.out.print("ran"); return ""; }
  }
  static char half(int n) {
    if (n > 1) throw new IllegalStateException("odd");
    return (char) ('a' +
      Math.abs(n));
  }
  static void loops() {
    for (int i = 1; i <= 2; i++) {
      try {
        total += half(i);
      } catch (IllegalStateException error) {
        continue;
      }
    }
  }
  static void values() {
    Object[] all = { new Box(2), "a\\n", 'c', 1.5f, null, Suit.HEARTS, new Scanner(""), new int[] { 1 },
      new TreeMap<>(Map.of("k", List.of(true))), Collections.unmodifiableList(new ArrayList<>()) };
    all[4] = all;
  }
  static void hashes() {
    Box box = new Box(1);
    int before = new Object().hashCode();
    int[] other = {};
    System.out.print(new Object().hashCode() - before + " " + (box.hashCode() - before));
  }
  static void deep() {
    deep();
  }
  public static void main(String[] args) {
    switch (args[0]) { case "loops": loops(); break; case "values": values(); break; case "deep": deep(); break; default: hashes(); }
  }
}`;
  await withProgram({ 'Main.java': source }, async (run) => {
    const traced = async (mode: string) =>
      stepsOf(await run({ args: [mode], trace })).filter((step) => step[0] === ' ');
    expect(await traced('loops')).toMatchInlineSnapshot(`
      [
        " 17 call ^total=0",
        " 18 ^total=0 i=1",
        "  12 call n=1",
        "  13 n=1",
        "  14 return 'b' n=1",
        " 20 ^total=98 i=1",
        " 18 ^total=98 i=2",
        "  12 call n=2",
        "  13 throw IllegalStateException n=2",
        " 20 throw IllegalStateException ^total=98 i=2",
        " 22 ^total=98 i=2",
        " 18 ^total=98 i=3",
        " 18 end ^total=98 i=3",
      ]
    `);
    expect(await traced('values')).toMatchInlineSnapshot(`
      [
        " 26 call",
        "  7 call n=2 ^größe=0.0",
        "  8 n=2 ^größe=2.0",
        "  8 end n=2 ^größe=2.0",
        " 27 all=[Box(größe=2.0), "a\\n", 'c', 1.5, null, HEARTS, <Scanner>, [1], {"k"=[true]}, <UnmodifiableRandomAccessList>]",
        " 29 all=[Box(größe=2.0), "a\\n", 'c', 1.5, …, HEARTS, <Scanner>, [1], {"k"=[true]}, <UnmodifiableRandomAccessList>]",
        " 29 end all=[Box(größe=2.0), "a\\n", 'c', 1.5, …, HEARTS, <Scanner>, [1], {"k"=[true]}, <UnmodifiableRandomAccessList>]",
      ]
    `);
    expect(dialogueOf(await run({ args: ['hashes'], trace }))).toBe(dialogueOf(await run({ args: ['hashes'] })));

    const counted = await run({ args: ['loops'], trace: { first: 2, resume: 99, most: 99 } });
    expect(counted.trace?.counts['Main.java']).toMatchObject({ 13: 2, 14: 1, 18: 3, 20: 2, 22: 1 });
    expect((await run({ args: ['loops'], trace: { first: 2, resume: 5, most: 5 } })).trace).toMatchObject({
      lines: 5,
      cut: true,
    });
    const deep = await run({ args: ['deep'], trace: { first: 9, resume: 200_000, most: 200_000 } });
    expect(deep.ending).toMatchObject({ kind: 'crash', error: 'StackOverflowError' });
  });
});

test('a loop is stopped if it comes back to the same state, and never if it will end', async () => {
  const stuck = {
    'int i = 0, sum = 0; int[] items = { 0, 1 }; while (i < items.length) sum += items[i];': 'cpu i=0 items=[0, 1]',
    'long low = 0, high = 9000; while (low < high) { long mid = (low + high) / 2; low = mid; }':
      'cpu low=8999 high=9000',
    'boolean on = true; char c = 65; while (true) { on = !on; if (c > 70) break; if (c > 99) next(); }': "cpu c='A'",
    'Link link = new Link(); do { if (link.n > 0) link = link.next; } while (link != null);':
      'cpu link=Link(next=null, n=0)',
    'count = 5000; while (count != -1) if (count > 0) count--;': 'cpu count=0',
    'String text = "a"; while (!text.equals("q")) System.out.println("is " + text);': 'output text="a"',
  };
  const ending = [
    'Link link = new Link(); link.next = new Link(); while (link.next.n < N) link.next.n++;',
    'long[][] cells = { { 0 } }; while (cells[0][0] < N) cells[0][0]++;',
    'while (next());',
    'while (Link.made++ < N);',
    'Iterator<Integer> items = Collections.nCopies(N, 0).iterator(); while (items.hasNext()) items.next();',
    'StringBuilder text = new StringBuilder(); while (text.length() < N) text.append(1);',
    'List<Integer> list = new AbstractList<>() { public Integer get(int i) { return 0; } public int size() { return next() ? 1 : 0; } }; while (list.size() > 0);',
    'Object odd = new Object() { public String toString() { return next() ? "" : "x"; } }; while (("" + odd).isEmpty());',
    'for (int i = 0; i < N; i++) { boolean go = true; while (go) go = false; }',
    'for (int item : new int[N]) if (item > 0) continue; else count = 0;',
    'for (int i = 0; i < 50; i++) nest(200);',
    'while (Math.random() > 1.0 / N);',
    'long end = System.currentTimeMillis() + 20; while (System.currentTimeMillis() < end);',
    'new Thread(() -> { for (long i = 0; i < 30_000_000; i++) count = 0; done = true; }).start(); while (!done);',
    'java.awt.Point point = new java.awt.Point() {}; while (point.x++ < N);',
  ];
  const loops = [...Object.keys(stuck), ...ending];
  const source = `import java.util.*; public class Main {
${loops.map((loop, index) => `static void loop${index}() { ${loop} }`).join('\n')}
  static final int N = 9000;
  static int count;
  static volatile boolean done;
  static class Link { static int made; Link next; int n; }
  static boolean next() { return count++ < N; }
  static void nest(int depth) { int passes = 0; while (passes++ < 3) if (depth > 0 && passes == 2) { nest(depth - 1); depth = 0; passes = 2; } }
  public static void main(String[] args) throws Exception {
    Main.class.getDeclaredMethod("loop" + args[0]).invoke(null);
    System.out.print("ended");
  }
}`;
  await withProgram({ 'Main.java': source }, async (run) => {
    const recordings = await Promise.all(loops.map((_, index) => run({ args: [String(index)] })));
    const said = recordings.map((recording, index) =>
      (index < loops.length - ending.length ? stuckOf : dialogueOf)(recording),
    );
    expect(said).toEqual([
      ...Object.values(stuck).map((text, index) => `${index + 2} ${text}`),
      ...ending.map(() => 'ended'),
    ]);
  });
});
