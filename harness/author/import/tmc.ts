/** An exercise of Helsinki's Test My Code. Each label is one point, which needs all the tests that bear it. */
import type { FileEntry } from '../../core/model/file.js';
import { fieldOf, partsOf, type TreeNode } from '../../core/source/tree.js';
import { groupBy } from '../../core/support/lists.js';
import { type Draft, type DraftStep, type Format, fileAt, type Origin } from './draft.js';
import { Broken, readData } from './reading/data-file.js';
import { parsed, sourcesIn } from './reading/programs.js';
import { ownFiles, stepsOf, suiteDraft } from './reading/suites.js';
import { isInTestFolder, testFilesIn } from './reading/test-files.js';

/** Those of `@points(…)` on a class or a function. */
function labelsOn(definition: TreeNode): string[] {
  const decorators = definition.parent?.kind === 'decorated_definition' ? partsOf(definition.parent) : [];
  return decorators
    .map((decorator) => partsOf(decorator)[0])
    .filter((call) => /(^|\.)points$/.test(fieldOf(call, 'function')?.text ?? ''))
    .flatMap((call) => partsOf(fieldOf(call, 'arguments')).map(({ text }) => text.replace(/^['"]|['"]$/g, '')));
}

/** Each test with each of its labels. One that has none has an empty label. */
async function labelledIn(file: FileEntry): Promise<{ label: string; file: string; test: string }[]> {
  const { definitions } = await parsed(file);
  return definitions.flatMap(({ name, node: owner, body }) => {
    const own = definitions.filter(
      (other) => other.name.startsWith('test') && [other.node.parent, other.node.parent?.parent].includes(body),
    );
    if (owner.kind !== 'class_definition' || own.length === 0) return [];
    const shared = labelsOn(owner);
    const ofTests = own.flatMap((test) => {
      const labels = labelsOn(test.node);
      return (labels.length + shared.length > 0 ? labels : ['']).map((label) => ({
        label,
        test: `${name}::${test.name}`,
      }));
    });
    return [...shared.map((label) => ({ label, test: name })), ...ofTests].map((each) => ({
      ...each,
      file: file.path,
    }));
  });
}

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks } = origin;
  const tests = await testFilesIn(files.filter(({ path }) => isInTestFolder(path)));
  if (tests.length === 0) throw new Broken({ file: 'test' }, 'This folder of the exercise holds no tests.');
  const labels = groupBy((await Promise.all(tests.map(labelledIn))).flat(), ({ label }) => label);
  const steps = [...labels].map(
    ([label, group]): DraftStep => ({
      title: label || 'Tests with no points',
      points: label ? 1 : 0,
      allOrNothing: true,
      suite: [...new Set(group.map(({ file }) => file))],
      only: labels.size > 1 ? group.map(({ test }) => test) : undefined,
    }),
  );
  const isLabelled = [...labels.keys()].some(Boolean);
  if (!isLabelled)
    remarks.push({ file: tests[0]?.path ?? '', text: 'No @points of Python were found, so each test is one point.' });
  const settings = fileAt(files, '.tmcproject.yml');
  const timeout = settings && readData(settings).get('tests_timeout_ms').number();
  const stated = sourcesIn(files).filter(({ path }) => /^src\/.*\.py$/.test(path) && !path.endsWith('__init__.py'));
  const named = { ...origin, files: files.filter(({ path }) => !path.startsWith('tmc/')) };
  const own = await ownFiles(
    named,
    tests,
    stated.map(({ path }) => path),
  );
  const draft = await suiteDraft(origin, {
    tests,
    steps: isLabelled ? steps : await stepsOf(tests),
    own,
    isHandedOut: true,
  });
  return { ...draft, limits: { cpuSeconds: timeout ? timeout / 1000 : undefined } };
}

export const tmc: Format = {
  title: 'a TMC exercise',
  sign: '.tmcproject.yml',
  fits: ({ files }) => Boolean(fileAt(files, '.tmcproject.yml', 'tmc/points.py')),
  read,
};
