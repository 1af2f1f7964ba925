/** A Kattis problem package, in the legacy format or the newer one. */
import { basename, dirname } from 'pathe';
import { type FileEntry, textOf, under } from '../../core/model/file.js';
import type { RawCase, RawDefaults } from '../../core/spec/schema.js';
import { decode } from '../../core/support/decode.js';
import { groupBy } from '../../core/support/lists.js';
import { type Draft, type DraftStep, type Format, fileAt, type Origin, within } from './draft.js';
import { type Datum, readData } from './reading/data-file.js';
import { inAnyLanguage, languageOfPath } from './reading/programs.js';
import { excessOf, outputLimitFor, type Pair, streamsOf } from './reading/streams.js';

interface Test extends Pair {
  /** The path with no ending. */
  path: string;
}

/** A folder of data, with the tests under it at any depth. */
interface Group {
  path: string;
  tests: Test[];
}

const knownKeys = `on_reject grading grader_flags accept_score reject_score range input_validator_flags
  output_validator_flags max_score score_aggregation require_pass args input_validator_args output_validator_args
  input_visualizer_args output_visualizer_args full_feedback hint description scoring`.split(/\s+/);

/** What the draft of 2023 calls these, under `scoring`. */
const draftKeys: Record<string, string> = { accept_score: 'score', grader_flags: 'aggregation' };

const isLegacy = (problem: Datum): boolean => !/^\d/.test(problem.get('problem_format_version').text());

/** Reads the groups' settings, and makes a step of each group. */
class Package {
  readonly files: FileEntry[] = [];
  private readonly settings = new Map<string, Datum>();
  /** Groups are scored by `max_score`, and not by `accept_score`. */
  private readonly isNewer: boolean;

  constructor(
    private readonly origin: Origin,
    private readonly problem: Datum,
  ) {
    const data = origin.files.filter(({ path }) => /^data\/.*\.yaml$/.test(path) && !path.includes('.files/'));
    for (const file of data) {
      const settings = readData(file);
      this.settings.set(file.path.replace(/(\/testdata|\/test_group)?\.yaml$/, ''), settings);
      origin.remarks.push(...settings.otherKeys(knownKeys));
    }
    this.isNewer = !isLegacy(problem) && !data.some(({ path }) => basename(path) === 'testdata.yaml');
  }

  /** What a test or a group says, or else the nearest group around it. */
  private setting(path: string, key: string): Datum {
    const settings = this.settings.get(path);
    const own = [settings?.get(key), settings?.get('scoring').get(draftKeys[key] ?? key)].find((each) => each?.isGiven);
    if (own) return own;
    return path === 'data' ? this.problem.get('grading').get(key) : this.setting(dirname(path), key);
  }

  private remark(setting: Datum, text: string): void {
    this.origin.remarks.push({ ...setting.at, text });
  }

  stepsOf(group: Group): DraftStep[] {
    if (!this.problem.get('type').words().includes('scoring')) return this.summed(group, () => 1);
    return this.isNewer ? this.byMaxScore(group) : this.byAcceptScore(group);
  }

  /** A step for each folder, in which each test earns its own points. */
  private summed({ tests }: Group, pointsOf: (test: Test) => number): DraftStep[] {
    return [...groupBy(tests, ({ path }) => dirname(path))].map(([path, own]) =>
      this.step({ path, tests: own }, own.length * pointsOf(own[0] as Test)),
    );
  }

  /** The groups right under this one, and the tests that lie in it. */
  private partsOf({ path, tests }: Group): { groups: Group[]; own: Group } {
    const inner = tests.filter((test) => dirname(test.path) !== path);
    const groups = groupBy(inner, (test) => `${path}/${test.path.slice(path.length + 1).split('/')[0]}`);
    return {
      groups: [...groups].map(([folder, some]) => ({ path: folder, tests: some })),
      own: { path, tests: tests.filter((test) => dirname(test.path) === path) },
    };
  }

  private byAcceptScore(group: Group): DraftStep[] {
    const setting = (key: string): Datum => this.setting(group.path, key);
    const worth = ({ path }: Test): number => this.setting(path, 'accept_score').number() ?? 1;
    const way =
      setting('grader_flags')
        .words()
        .findLast((flag) => /^(sum|avg|min|max)$/.test(flag)) ?? 'sum';
    const { groups, own } = this.partsOf(group);
    const isIgnored = !isLegacy(this.problem) || this.setting('data', 'grader_flags').words().includes('ignore_sample');
    if (group.path === 'data/sample' && isIgnored) return this.summed(group, () => 0);
    if (Number(setting('reject_score').text())) this.remark(setting('reject_score'), 'A failed test earns 0 here.');
    if (setting('grading').text() === 'custom')
      this.remark(setting('grading'), 'The custom grader is not run. Check the points of each step.');
    const isFlat = groups.length === 0;
    if (way === 'min' && isFlat) return [{ ...this.step(group, worth(own.tests[0] as Test)), allOrNothing: true }];
    const stops = (setting('on_reject').text() || (isLegacy(this.problem) ? 'break' : '')) === 'break';
    if (stops && groups.length + own.tests.length > 1)
      this.remark(
        setting('on_reject'),
        `Kattis stops at the first failure in ${group.path}. Here later tests still earn points.`,
      );
    if (way === 'avg' && isFlat) return this.summed(group, (test) => worth(test) / own.tests.length);
    if (way !== 'sum' && groups.length + own.tests.length > 1)
      this.remark(setting('grader_flags'), `The scores in ${group.path} are added up here, in place of "${way}".`);
    return [...this.summed(own, worth), ...groups.flatMap((inner) => this.byAcceptScore(inner))];
  }

  private byMaxScore(group: Group): DraftStep[] {
    const setting = (key: string): Datum | undefined => this.settings.get(group.path)?.get(key);
    const { groups, own } = this.partsOf(group);
    if (group.path === 'data/sample') return this.summed(group, () => 0);
    const required = setting('require_pass');
    if (required?.isGiven)
      this.remark(required, `${group.path} earns its points here whether or not these groups pass.`);
    const isSecret = group.path === 'data/secret';
    const isSum = (setting('score_aggregation')?.text() || (isSecret ? 'sum' : 'pass-fail')) === 'sum';
    const points = setting('max_score')?.number() ?? (isSecret ? 100 : 0);
    if (group.path === 'data' || (isSecret && isSum && own.tests.length === 0))
      return groups.flatMap((inner) => this.byMaxScore(inner));
    return [{ ...this.step(group, points), allOrNothing: !isSum || undefined }];
  }

  private step({ path, tests }: Group, points: number): DraftStep {
    const defaults = this.comparisonOf(path);
    const cases = tests.map((test, index): RawCase => {
      const { keys, files } = streamsOf(test);
      const given = under(
        `tests/${test.path.slice('data/'.length)}.files`,
        within(`${test.path}.files`, this.origin.files),
      );
      const args = this.setting(test.path, 'args').words();
      const own = this.comparisonOf(test.path);
      const hidden = !test.path.startsWith('data/sample/');
      this.files.push(...files, ...given);
      return {
        // Students see a hidden case's name, and a file's name may give its input away.
        name: hidden ? `test ${index + 1}` : basename(test.path),
        hidden: hidden || undefined,
        ...(args.length > 0 && { args }),
        ...(given.length > 0 && {
          files: Object.fromEntries(given.map((file) => [file.path.replace(/.*?\.files\//, ''), { path: file.path }])),
        }),
        ...(JSON.stringify(own) !== JSON.stringify(defaults) && { ignore: [], tokens: false, ...own }),
        ...keys,
        exit: 0,
      };
    });
    return { title: path.slice('data/'.length), points, defaults, cases };
  }

  /** The rules of the default validator. */
  private comparisonOf(path: string): RawDefaults {
    const sources = [
      this.problem.get('validator_flags'),
      this.setting(path, 'output_validator_flags'),
      this.setting(path, 'output_validator_args'),
    ];
    const flags = new Set<string>();
    const tolerance: { within?: number; relative?: number } = {};
    for (const source of sources) {
      const words = source.words();
      for (let flag = words.shift(); flag; flag = words.shift()) {
        const kind = /^float_(absolute_|relative_|)tolerance$/.exec(flag)?.[1];
        const value = kind === undefined ? Number.NaN : Number(words.shift());
        if (flag === 'case_sensitive' || flag === 'space_change_sensitive') flags.add(flag);
        else if (!(value >= 0))
          throw source.mistake(`has "${flag}" in a form that the default validator does not take`);
        if (kind === '' || kind === 'absolute_') tolerance.within = value;
        if (kind === '' || kind === 'relative_') tolerance.relative = value;
      }
    }
    const spacing = flags.has('space_change_sensitive');
    const hasTolerance = Object.keys(tolerance).length > 0;
    return {
      ...(!flags.has('case_sensitive') && { ignore: ['case'] }),
      ...(hasTolerance ? { tokens: { ...tolerance, ...(spacing && { spacing }) } } : !spacing && { tokens: true }),
    };
  }
}

function testsIn({ files, remarks }: Origin): Test[] {
  const data = files.filter(
    ({ path }) => /^data\/(sample|secret)\/.*\.(in|ans)$/.test(path) && !path.includes('.files/'),
  );
  return [...groupBy(data, ({ path }) => path.replace(/\.\w+$/, ''))].flatMap(([path, group]) => {
    const [input, output] = [fileAt(group, `${path}.in`), fileAt(group, `${path}.ans`)];
    const lack = {
      file: `${path}.${input ? 'in' : 'ans'}`,
      text: `It has no ${basename(path)}.${input ? 'ans' : 'in'}.`,
    };
    const remark = input && output ? excessOf({ input, output }) : lack;
    if (remark) remarks.push({ ...remark, points: 0 });
    return input && output && !remark ? [{ path, input, output }] : [];
  });
}

/** Where the package says that a program of its own judges the output. */
function ownValidator(problem: Datum, files: FileEntry[]): { file: string; line?: number | undefined } | undefined {
  const validation = problem.get('validation');
  if (validation.words().includes('custom')) return validation.at;
  const type = problem.get('type');
  if (type.words().some((word) => !['pass-fail', 'scoring'].includes(word))) return type.at;
  const program = isLegacy(problem) ? undefined : files.find(({ path }) => /^output_validators?\//.test(path));
  return program && { file: program.path };
}

/** One of the accepted submissions, in the slowest language that there is one in, since it sets the time limit. */
function acceptedIn(files: FileEntry[]): FileEntry[] | undefined {
  const submissions = [...groupBy(within('submissions/accepted', files), ({ path }) => path.split('/')[0] as string)]
    .map(([name, group]) => (fileAt(group, name) ? group : within(name, group)))
    .filter(
      (group) => !group.some(({ path, data }) => /py2/.test(path) || /^#!.*python2/.test(textOf(data.subarray(0, 80)))),
    );
  return ['python', 'javascript', 'typescript', 'java', 'cpp', 'c'].flatMap((language) =>
    submissions.filter((group) => group.some(({ path }) => languageOfPath(path) === language)),
  )[0];
}

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks } = origin;
  const problem = readData(fileAt(files, 'problem.yaml') as FileEntry);
  const validator = ownValidator(problem, files);
  if (validator) {
    const text = `A program of the package judges the output, and stepgrade does not run it. If each test has just one right answer, import the folder data by itself.`;
    remarks.push({ ...validator, text });
    return { programs: [], steps: [] };
  }
  const tests = testsIn(origin);
  const groups = new Package(origin, problem);
  const steps = groups.stepsOf({ path: 'data', tests });
  const [name, limits] = [problem.get('name'), problem.get('limits')];
  const timeFile = fileAt(files, '.timelimit');
  const cpuSeconds = limits.get('time_limit').number() ?? (timeFile && readData(timeFile).number());
  for (const { path } of files.filter((file) => file.path.startsWith('include/')))
    remarks.push({ file: path, text: 'It is not added to submissions. To add it, put it in a "provided" folder.' });
  const outputKiB = Math.min(limits.get('output').number() ?? 8, 16) * 1024;
  const solution = origin.solution ?? acceptedIn(files);
  const statement = files.find(({ path }) => /^(problem_)?statement\/problem(\.en)?\.md$/.test(path));
  return {
    title: (name.isMap ? name.get('en').text() || name.entries()[0]?.[1].text() : name.text()) || undefined,
    programs: inAnyLanguage(solution && (await origin.programIn(solution))),
    steps,
    files: groups.files,
    solution,
    timedAt: cpuSeconds ? undefined : limits.at,
    handout: statement && decode(statement.data),
    limits: {
      cpuSeconds,
      memoryMiB: limits.get('memory').number() ?? 1024,
      outputKiB: outputLimitFor(tests, outputKiB) ?? outputKiB,
    },
  };
}

export const kattis: Format = {
  title: 'a Kattis problem package',
  sign: 'problem.yaml',
  fits: ({ files }) => Boolean(fileAt(files, 'problem.yaml')),
  read,
};
