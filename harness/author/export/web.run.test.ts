import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unpacked } from '../../core/support/packed.js';
import { stepgrade } from '../../testing/cli.js';
import { exportPage } from '../../testing/page.js';
import { scratch } from '../../testing/scratch.js';

/** The page and each of its parts as text, with the files in its course unpacked too. */
function contentsOf(file) {
  const html = readFileSync(file, 'utf8');
  const parts = [...html.matchAll(/data-part="([^"]+)">([^<]*)</g)];
  const texts = new Map(parts.map(([, name, data]) => [name, gunzipSync(Buffer.from(data, 'base64')).toString()]));
  const course = JSON.stringify(unpacked(texts.get('course.json')), (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString() : value,
  );
  return [html, course, ...texts.values()].join('\n');
}

test('a page holds no hidden case, and the solution only when asked', async () => {
  const folder = scratch({
    'assignment.yaml':
      'format: 1\ntitle: Echo\nprograms: [{language: javascript, main: echo.js}]\nreference: {solution: solution}',
    '1.yaml': `format: 1\nstep: A\ntitle: Echo\npoints: 4\ncases:
  - {name: shown, args: [word-in-sight], transcript: "word-in-sight\\n"}
  - {name: name-unseen, hidden: true, args: [word-unseen], files: {a.txt: file-unseen}, transcript: "word-unseen\\n"}`,
    'solution/echo.js': 'console.log(process.argv[2]); // only-in-the-solution',
    'handout.md': '# Echo\nPrint <script>it</script>.',
  });
  const marks = ['word-in-sight', '-unseen', folder, '<script>it', 'only-in-the-solution'];
  const found = (text) => marks.filter((mark) => text.includes(mark));
  const file = await exportPage(folder);
  expect(found(contentsOf(file))).toEqual(['word-in-sight']);
  expect(readFileSync(file).length).toBeLessThan(2e6);

  const out = join(scratch(), 'check.html');
  const { stderr } = await stepgrade(['export', 'web', folder, '--out', out, '--with-reference']);
  expect(stderr).toContain('any student can read it');
  expect(found(contentsOf(out))).toEqual(['word-in-sight', 'only-in-the-solution']);
});

test("a Python page is under 12.5 MB, and has no line of the reference's module", async () => {
  const file = await exportPage('guessing-game');
  expect(readFileSync(file).length).toBeLessThan(12.5e6);
  const lines = readFileSync('specs/guessing-game/reference.mjs', 'utf8').split('\n');
  const telling = lines.map((line) => line.trim()).filter((line) => /^[^"\\]{50,}$/.test(line));
  const contents = contentsOf(file);
  expect(telling.length).toBeGreaterThan(3);
  expect(telling.filter((line) => contents.includes(line))).toEqual([]);
});

test('a language that no page can run is refused', async () => {
  await expect(exportPage('string-games')).rejects.toThrow(/cannot run C programs, only Python, JavaScript and Type/);
});
