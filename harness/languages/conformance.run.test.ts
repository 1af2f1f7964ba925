import { expect, test } from 'vitest';
import { expectConformance, probes, topics } from '../testing/conformance.js';
import { testWith } from '../testing/tools.js';
import { languages } from './index.js';

for (const language of Object.keys(languages))
  testWith('bwrap', ...(probes[language]?.tools ?? []))(`${language} conforms`, () =>
    expectConformance(language, { sandbox: 'required' }),
  );

test('every ability that a language declares has a case', () => {
  const needed = Object.values(topics).flatMap((topic) => [topic, ...topic.cases].flatMap(({ needs = [] }) => needs));
  const declared = new Set(Object.values(languages).flatMap(({ abilities }) => abilities));
  // A student's own tests are another program. Each language tries them with its own frameworks.
  expect([...declared].filter((ability) => !needed.includes(ability))).toEqual(['tests']);
});
