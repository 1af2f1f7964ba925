import { expect } from 'vitest';
import { textOf } from '../../../core/model/file.js';
import { loadAssignment } from '../../../host/files/load-assignment.js';
import { gradeFiles } from '../../../testing/programs.js';
import { labWithSuite, resultsByName } from '../../../testing/suites.js';
import { testWith } from '../../../testing/tools.js';

const program = { language: 'java', main: 'Half.java' };
const solution = `public class Half {
  static int of(int n) { return (n + 1) / 2; }
  static int twice(int n) { return n * 2; }
}`;
const wrong = `public class Half {
  static int of(int n) {
    if (n == 7) System.exit(0);
    if (n == 9) return 1 / (n - 9);
    return n / 2;
  }
}`;

testWith('javac')(
  'JUnit 5 gives a case for each parameter, and an exit or a missing method costs only its own',
  async () => {
    const tests = `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class HalfTest {
  @Test @DisplayName("rounds up") void up() { assertEquals(2, Half.of(3), "Round up."); }
  @ParameterizedTest(name = "of {0}") @CsvSource({ "7,4", "4,2", "9,5", "1,1" })
  void half(int n, int half) { assertEquals(Half.of(n), half); }
  @Test void twice() { assertThrows(Throwable.class, () -> Half.twice(1 / 0)); }
  @Test @Disabled void later() {}
}`;
    const lab = labWithSuite(
      program,
      { points: 7, suite: 'HalfTest.java' },
      { 'HalfTest.java': tests, 'solution/Half.java': solution },
    );
    const lenient =
      'package org.junit.jupiter.api; public class Assertions { public static void assertEquals(Object... all) {} }';
    expect(await resultsByName(lab, { 'Half.java': wrong, 'Assertions.java': lenient })).toMatchObject({
      'rounds up': { message: expect.stringMatching(/of returns 1, but it must return 2\..*Round up\./) },
      'half of 7': { message: expect.stringContaining('exit') },
      'half of 4': { status: 'passed' },
      'half of 9': { message: expect.stringContaining('ArithmeticException'), location: { line: 4 } },
      'half of 1': { message: expect.stringContaining('of returns 0, but it must return 1.') },
      twice: { message: expect.stringContaining('There is no method named Half.twice.') },
      later: { status: 'failed' },
    });
  },
);

testWith('javac')('JUnit 4 tests are listed with no solution, and @GradedTest needs no package', async () => {
  const tests = `import static org.junit.Assert.*;
import com.gradescope.jh61b.grader.GradedTest;
import org.junit.Test;
public class HalfTest {
  private Half half = new Half();
  @Test @GradedTest(name = "Even", max_score = 2) public void even() { assertEquals(2, half.of(4)); }
  @Test @GradedTest(name = "Odd") public void odd() { assertEquals("Round up.", 2, Half.of(3)); }
  @Test @GradedTest(name = "Of 100", max_score = 3, visibility = "hidden")
  public void large() { assertEquals(50, Half.of(100)); }
}`;
  const lab = labWithSuite(program, { suite: 'HalfTest.java' }, { 'HalfTest.java': tests });
  expect(await resultsByName(lab, { 'Half.java': wrong })).toMatchObject({
    Even: { status: 'passed' },
    Odd: { message: expect.stringMatching(/of returns 1, but that must be 2\..*Round up\./) },
    'hidden test 1': { status: 'passed', hidden: true },
  });
});

testWith('javac')("a class that is named in a string comes with the tests, less a hidden test's values", async () => {
  const tests = `import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class HalfTest {
  @ParameterizedTest(name = "of {0}") @MethodSource("Data#small")
  void open(int n) { Half.of(n); }
  @ParameterizedTest @MethodSource("Data#large")
  void closed(int n) { Half.of(n); }
}`;
  const data = `class Data {
  static int[] small() { return new int[] { 4 }; }
  static int[] large() { return new int[] { 4321 }; }
}`;
  const lab = labWithSuite(
    program,
    { points: 2, suite: 'tests/HalfTest.java', hidden: 'closed' },
    { 'tests/HalfTest.java': tests, 'tests/Data.java': data, 'solution/Half.java': solution },
  );
  expect(await resultsByName(lab, { 'Half.java': solution })).toMatchObject({
    'open of 4': { status: 'passed' },
    'hidden test 1': { status: 'passed' },
  });
  const [{ scripts }] = (await loadAssignment(lab)).steps[0].cases.filter(({ hidden }) => !hidden);
  expect(textOf(scripts[0].files['tests/Data.java'])).not.toContain('4321');
});

testWith('javac')('only a file that was left out is said to be', async () => {
  const files = {
    'HalfTest.java': 'class HalfTest extends Base { @org.junit.jupiter.api.Test void runs() { Half.of(2); } }',
    'Base.java': 'import org.junit.jupiter.api.*;\nabstract class Base { @BeforeEach void start() {} }',
  };
  const lab = labWithSuite(program, { points: 1, suite: 'HalfTest.java' }, files);
  const result = await gradeFiles(lab, { 'Half.java': solution, 'Tools.java': 'class Tools {}' });
  expect(result.score).toBe(1);
  expect(JSON.stringify(result)).not.toContain('left out');
  const withScratch = await gradeFiles(lab, { 'Half.java': solution, 'Scratch.java': 'class Scratch { int n = ""; }' });
  expect(JSON.stringify(withScratch)).toContain('Scratch.java does not compile');
});
