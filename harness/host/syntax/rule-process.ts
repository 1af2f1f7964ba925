/** The entry point of the process that judges rules. */
import { setFlagsFromString } from 'node:v8';
import { RuleChecker } from '../../core/rules/check.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { languageOf } from '../../languages/index.js';
import { parserFor, readyEngine } from './parser.js';
import type { RuleOutcome, RuleQuestion } from './rule-messages.js';

function answer({ language, sources, starter, rules }: RuleQuestion): Promise<RuleOutcome[]> {
  const checker = parserFor(languageOf(language).grammar ?? '').then(
    (parse) => new RuleChecker(language, parse, sources, starter),
  );
  return Promise.all(
    rules.map((rule) =>
      checker
        .then((ready) => ({ remarks: ready.check(rule) }))
        .catch((error: unknown) => ({ problem: messageOf(error), isUsage: error instanceof UsageError })),
    ),
  );
}

// It has too little work for optimizing to pay, or for its heap to grow in small steps.
setFlagsFromString('--no-opt --semi-space-growth-factor=8');
// A failure shows again in the answers.
let last: Promise<unknown> = readyEngine().catch(() => {});
process.on('message', (question: RuleQuestion) => {
  last = last.then(async () => process.send?.(await answer(question)));
});
