import { expect } from 'vitest';
import { sampleFiles, samplesOf } from '../../fixtures/samples.js';
import { findingsMarkup, scoreMarkup } from '../core/report/html.js';
import { exportPage, openPage, sharedChromium } from '../testing/page.js';
import { gradeFiles } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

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

for (const game of ['guessing-game', 'flower', 'fruit-hangman', 'board-game']) {
  testWith('chromium', 'python3')(`${game}: samples get the same report in the page as from the command`, async () => {
    const { page, check } = await openPage(await profile(), await exportPage(game, '--with-reference'));
    const samples = chosenOf(game);
    expect(samples.length).toBeGreaterThan(0);
    for (const sample of samples) {
      const files = sampleFiles(game, sample);
      const [result] = await Promise.all([gradeFiles(game, files), check(files)]);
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
