/** check50's checks: those in its YAML, and those in Python that are plain chains of calls. */
import { basename } from 'pathe';
import { type FileEntry, textOf } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { RawCase } from '../../core/spec/schema.js';
import { escapeRegExp } from '../../core/support/text.js';
import { type Draft, type Format, fileAt, type Origin } from './draft.js';
import { type Check, checksIn } from './reading/check50-python.js';
import { type Action, runOf } from './reading/check50-runs.js';
import { type Command, commandsIn, isBuild, startOf, Unsayable } from './reading/commands.js';
import { Broken, type Datum, readData } from './reading/data-file.js';
import { languageOfPath, programOf, unique, withNames } from './reading/programs.js';

const settingsIn = (files: FileEntry[]): FileEntry | undefined => fileAt(files, '.cs50.yml', '.cs50.yaml');

function fromYaml([name, runs]: [string, Datum]): Check {
  const linesOf = (value: Datum): string =>
    value.isList
      ? value
          .items()
          .map((item) => item.text())
          .join('\n')
      : value.text();
  const processes = runs.items().map((run) => {
    const [other] = run.otherKeys(['run', 'stdin', 'stdout', 'exit']);
    if (other || !run.get('run').isGiven)
      throw run.mistake('must have "run", and may have "stdin", "stdout" and "exit"');
    const [stdin, stdout] = [run.get('stdin'), run.get('stdout')];
    const actions: Action[] = [];
    if (stdin.isGiven) actions.push({ kind: 'type', text: linesOf(stdin), isPrompted: false });
    if (stdout.isGiven)
      actions.push({ kind: 'expect', pattern: escapeRegExp(linesOf(stdout)), means: linesOf(stdout) });
    return {
      command: run.get('run').text(),
      actions: [...actions, { kind: 'exit' as const, status: run.get('exit').number() }],
    };
  });
  return { at: runs.at, name, processes, includes: [] };
}

/** `builds` are the compilations of the checks so far, and get this one's. */
function caseOf(check: Check, builds: Command[], files: FileEntry[]): { program: ProgramSpec; item: Partial<RawCase> } {
  if (check.refusal) throw check.refusal;
  const runs = check.processes.flatMap(({ command, actions }) => {
    const commands = commandsIn(command);
    builds.push(...commands.filter(isBuild));
    const [only, ...more] = commands.filter((each) => !isBuild(each));
    if (more.length > 0 || only?.from) throw new Unsayable('Its command does more than start the program.');
    if (!only) return [];
    const { program, args } = startOf(only, builds, files);
    return [{ program, run: { ...(args.length > 0 && { args }), ...runOf(actions) } }];
  });
  const [first, second] = runs;
  if (!first) throw new Unsayable('It runs no program. Here one that is missing, or does not compile, passes no case.');
  if (runs.some(({ program }) => program.main !== first.program.main)) throw new Unsayable('It runs several programs.');
  return { program: first.program, item: second ? { runs: runs.map(({ run }) => run) } : first.run };
}

/** The usual build finds the library among the provided files. */
function withUsualBuild(program: ProgramSpec): ProgramSpec {
  const sources = program.build?.startsWith('cc ') ? program.build.split(' ').filter(languageOfPath) : [];
  return sources.length > 0 ? programOf([...new Set([program.main, ...sources])]) : program;
}

async function writtenChecks({ files, remarks }: Origin): Promise<Check[]> {
  const settings = settingsIn(files);
  const section = settings && readData(settings).get('check50');
  const given = section?.isMap ? section : undefined;
  for (const item of given?.get('dependencies').items() ?? [])
    remarks.push({ ...item.at, text: `Install ${item.text()} where you grade, if the programs need it.` });
  const written = given?.get('checks');
  if (written?.isMap) return written.entries().map(fromYaml);
  const path = written?.text() || '__init__.py';
  const python = fileAt(files, path);
  if (!python)
    throw new Broken(section?.at ?? { file: path }, `It has no "checks" under "check50", and there is no ${path}.`);
  return checksIn(python, files, remarks);
}

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks, solution = [] } = origin;
  const checks = await writtenChecks(origin);
  const builds: Command[] = [];
  const names = unique(
    checks.map(({ name }) => name),
    ' ',
  );
  const steps = new Map<string, { program: ProgramSpec; step: { title: string; cases: RawCase[] } }>();
  for (const [index, check] of checks.entries()) {
    try {
      const { program: built, item } = caseOf(check, builds, [...solution, ...files]);
      const program = withUsualBuild(built);
      const graded = steps.get(program.main) ?? { program, step: { title: basename(program.main), cases: [] } };
      steps.set(program.main, graded);
      graded.step.cases.push({ name: names[index] as string, ...item });
      const earlier = check.after;
      if (earlier?.processes.some(({ actions }) => actions.length > 0))
        remarks.push({
          ...check.at,
          text: `"${check.name}" is run here even where "${earlier.name}" fails, and on fresh files.`,
        });
    } catch (error) {
      if (!(error instanceof Unsayable)) throw error;
      remarks.push({
        ...check.at,
        line: error.line ?? check.at.line,
        text: `"${check.name}": ${error.message}`,
        points: 1,
      });
    }
  }
  const isLibrary = (file: FileEntry): boolean => /^cs50\.[ch]$/.test(file.path);
  const library = [solution, files].map((some) => some.filter(isLibrary)).find(({ length }) => length > 0) ?? [];
  const user = checks.find(({ processes }) => processes.some(({ command }) => command.includes('-lcs50')));
  if (user && library.length === 0)
    remarks.push({
      ...user.at,
      text: 'The CS50 library is not here. For programs that use it, import again with its cs50.c and cs50.h beside the checks.',
    });
  const included = files.filter((file) =>
    checks.some(({ includes }) => includes.some((name) => `${file.path}/`.startsWith(`${name}/`))),
  );
  return {
    ...withNames([...steps.values()]),
    provided: [...library, ...included],
    solution: origin.solution?.filter((file) => !isLibrary(file)),
  };
}

export const check50: Format = {
  title: 'a folder of checks for check50',
  sign: '.cs50.yml',
  fits: ({ files }) =>
    Boolean(settingsIn(files)) || /^import check50\b/m.test(textOf(fileAt(files, '__init__.py')?.data)),
  read,
};
