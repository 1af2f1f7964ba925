import { expectConformance, probes } from '../testing/conformance.js';
import { testWith } from '../testing/tools.js';

// These topics depend on how a process is started, watched and ended.
const topics = ['dialogues', 'faults', 'the end of input', 'Ctrl-C', 'the clock', 'draws'];

for (const [language, { tools }] of Object.entries(probes))
  testWith(...tools)(`${language} conforms with no sandbox`, () =>
    expectConformance(language, { sandbox: 'off' }, topics),
  );
