import { expect } from 'vitest';
import { sampleFiles, samplesOf } from '../../fixtures/samples.js';
import { explain } from '../core/feedback/explain.js';
import { textFile } from '../core/model/file.js';
import { findingsMarkup, scoreMarkup } from '../core/report/html.js';
import { prepareSubmission } from '../core/submission/prepare.js';
import { loadAssignment } from '../host/files/load-assignment.js';
import { parserFor } from '../host/syntax/parser.js';
import { exportPage, openPage, sharedChromium } from '../testing/page.js';
import { assignmentWith, casesOf, gradeFiles } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';
import { withWorkerGrader } from './in-node.js';

const profile = sharedChromium();

/** The faulty sample that loses the fewest steps shows both passes and failures. All of them take some minutes more. */
function chosenOf(game) {
  const all = samplesOf(game).filter(({ base }) => base !== 'java');
  if (process.env.STEPGRADE_TEST_SAMPLES === 'all') return all;
  return all
    .filter(({ loses }) => loses)
    .sort((a, b) => a.loses.length - b.loses.length)
    .slice(0, 1);
}

function wordsBrokenInTables() {
  const [texts, broken] = [document.createTreeWalker(document.getElementById('handout'), NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { 0: word, index } of text.parentElement.closest('table') ? text.data.matchAll(/\w+/g) : []) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length !== 1) broken.push(word);
    }
  }
  return broken;
}

for (const game of ['guessing-game', 'flower', 'fruit-hangman', 'board-game']) {
  testWith('chromium', 'python3')(`${game}: samples get the same report in the page as from the command`, async () => {
    const { page, check } = await openPage(await profile(), await exportPage(game, '--with-reference'));
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await page.evaluate(wordsBrokenInTables)).toEqual([]);
    const samples = chosenOf(game);
    expect(samples.length).toBeGreaterThan(0);
    for (const sample of samples) {
      const files = sampleFiles(game, sample);
      // The page goes by the clock, so the command must not take the cores from it.
      await check(files);
      const result = await gradeFiles(game, files);
      const [shown, expected] = await page.evaluate(
        (html) =>
          [['score', 'report'].map((id) => document.getElementById(id).innerHTML).join(''), html].map((text) => {
            const { body } = new DOMParser().parseFromString(text, 'text/html');
            // In a page the clock ends a long trace, so a busy machine gets less of it.
            for (const added of body.querySelectorAll('.remarks, .banner, .row, .trace')) added.remove();
            return body.textContent.trim().replace(/^(\S+ of \d+)\s*/, '$1\n');
          }),
        scoreMarkup(result).text + findingsMarkup(result, () => false).text,
      );
      expect.soft(shown, sample.name).toBe(expected);
    }
  });
}

const adders = {
  'main.py': `def total(numbers):
    found = {"sum": 0}
    for number in numbers[1:]:
        found["sum"] += number
    return found["sum"]

print(total([int(input("A: ")), 2, 3]))`,
  'main.js': `function total(numbers) {
  const found = { sum: 0 };
  for (const number of numbers.slice(1))
    found.sum += number;
  return found.sum;
}
console.log(total([Number(require('readline-sync').question('A: ')), 2, 3]));`,
};

for (const [main, source] of Object.entries(adders))
  testWith('python3')(`${main}: a short run has the same trace in the page's worker as from the command`, async () => {
    const program = { language: main.endsWith('.py') ? 'python' : 'javascript', main };
    const assignment = await loadAssignment(assignmentWith(program, [{ transcript: 'A: <<1>>\n6\n' }]));
    const upload = { files: [textFile(main, source)], repairs: [] };
    const submission = await prepareSubmission(upload, assignment.programs, parserFor);
    const [inWorker] = casesOf(explain(await withWorkerGrader(assignment, {}, (grader) => grader.grade(submission))));
    const [{ trace }] = casesOf(await gradeFiles(assignment, { [main]: source }));
    expect(trace.steps.length).toBeGreaterThan(7);
    expect(inWorker.trace).toEqual(trace);
  });
