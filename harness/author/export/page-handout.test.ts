import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledAssignments, loadAssignment } from '../../host/files/load-assignment.js';
import { scratch } from '../../testing/scratch.js';
import { handoutOf } from './page-handout.js';

async function shown(handout, name = 'handout.md') {
  const root = scratch({
    'outside.txt': 'secret',
    'lab/assignment.yaml':
      'format: 1\ntitle: Lab\nprograms: [{language: python, main: a.py}]\nreference: {solution: solution}',
    'lab/1.yaml': `format: 1\nstep: A\ntitle: All\npoints: 1\ncases:
  - {name: shown, stdin: {path: 1.in}, transcript: "a\\n"}
  - {name: hidden, hidden: true, stdin: {path: 1.in}, files: {a: {path: 2.txt}}, transcript: {path: 2.ans}}`,
    'lab/1.in': 'shown',
    'lab/2.txt': 'secret file',
    'lab/2.ans': 'secret answer',
    'lab/solution/a.py': 'secret code',
    'lab/pictures/the board.svg': '<svg/>',
    [`lab/${name}`]: handout,
  });
  symlinkSync(join(root, 'outside.txt'), join(root, 'lab/link.txt'));
  const warnings = [];
  const { text } = handoutOf(await loadAssignment(join(root, 'lab')), (warning) => warnings.push(warning));
  return { text, warnings };
}

test('pictures and linked files are embedded, and headings can be linked to', async () => {
  const { text, warnings } = await shown(
    '\ufeff# Lab\r\n![A "board"](pictures/the%20board.svg) [in](./1.in) [up](#step-1)\r\n## Step 1',
  );
  expect(warnings).toEqual([]);
  expect(text).toBe(
    `<p><img src="data:image/svg+xml;base64,${btoa('<svg/>')}" alt="A &quot;board&quot;"> <a download="1.in" href="data:application/octet-stream;base64,${btoa('shown')}">in</a> <a href="#handout-step-1">up</a></p>\n<h2 id="handout-step-1">Step 1</h2>\n`,
  );
});

test('a handout is found in any case, loses its title however that is written, and tells of lost letters', async () => {
  for (const title of ['\n# Lab\n', '# Lab\r', 'Lab\n===\n'])
    expect(await shown(`${title}Café`, 'Handout.MD')).toEqual({ text: '<p>Café</p>\n', warnings: [] });
  expect((await shown(Buffer.from('# Lab\nCafé', 'latin1'))).warnings).toEqual([
    expect.stringContaining('Line 2 of handout.md is not saved as UTF-8'),
  ]);
});

test('what a page cannot hold, or must not, is left out with a warning', async () => {
  const links = {
    'none.txt': 'no such file',
    pictures: 'a folder',
    '../outside.txt': 'outside',
    'link.txt': 'outside',
    ...Object.fromEntries(['1.yaml', '2.txt', '2.ans', 'solution/a.py'].map((path) => [path, 'give away'])),
  };
  const pictures = '![a](https://example.org/a.png) ![a](1.in) <img src="a.png">';
  const { text, warnings } = await shown(`${Object.keys(links).map((path) => `[a](${path})`)} ${pictures}`);
  const reasons = [...Object.values(links), 'no connection', 'cannot show', 'as text'];
  expect(warnings).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
  expect(text).not.toMatch(/base64|<img/);
});

test('no bundled handout that a page shows tells of a command', async () => {
  for (const name of bundledAssignments().filter((name) => name !== 'string-games'))
    expect(handoutOf(await loadAssignment(name), expect.unreachable).text, name).not.toMatch(/stepgrade|starter\//);
});
