import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Assignment, runCases } from '../../core/model/assignment.js';
import type { SpecFile } from '../../core/spec/yaml-file.js';
import { decode } from '../../core/support/decode.js';
import { codeOf, UsageError } from '../../core/support/errors.js';
import { unpacked } from '../../core/support/packed.js';
import { didYouMean } from '../../core/support/suggest.js';
import { byName, listOf, oneLine } from '../../core/support/text.js';
import type { GradeOptions } from '../grading/options.js';
import { cached } from '../system/cache.js';
import { buildId, isBundled, packageFile } from '../system/package.js';
import { type Asked, AssignmentFiles } from './load-assignment-files.js';

const isHead = (path: string): boolean => /^assignment\.ya?ml$/i.test(basename(path));

export function bundledAssignments(): string[] {
  const folder = packageFile('specs');
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}

export function specFiles(folder: string): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const names = isFolder ? readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/i.test(name)) : [];
  return names.sort(byName).map((name) => join(folder, name));
}

function folderOf(name: string): string {
  if (isHead(name) && existsSync(name)) return resolve(dirname(name));
  // A student's own folder may well bear the assignment's name.
  if (specFiles(name).some(isHead)) return resolve(name);
  const bundled = bundledAssignments();
  if (bundled.includes(name)) return packageFile('specs', name);
  const problem = existsSync(name)
    ? `${name} is not a folder with an assignment.yaml.`
    : `There is no assignment "${name}".`;
  const advice =
    didYouMean(name, bundled) ||
    ` Give an assignment's folder${bundled.length ? `, or one of ${listOf(bundled, 'or')}` : ''}.`;
  throw new UsageError(problem + advice);
}

/** A students' bundle has this file in place of specs: the assignment as it was loaded, without its secrets. */
export const packedName = 'packed-assignment.json';

function loadPacked(folder: string): Assignment {
  const [starter, provided] = ['starter', 'provided'].map((name) =>
    existsSync(join(folder, name)) ? join(folder, name) : undefined,
  );
  return { ...unpacked<Assignment>(readFileSync(join(folder, packedName), 'utf8')), folder, starter, provided };
}

/**
 * Loads a bundled assignment by name, or any by its folder. A mistake in a spec is a `UsageError`.
 * `options` name the tools with which the tests of its suites are listed.
 */
export async function loadAssignment(name: string, options: GradeOptions = {}): Promise<Assignment> {
  if (existsSync(join(name, packedName))) return loadPacked(resolve(name));
  const { assignment, asked } = await load(folderOf(name));
  const runs = assignment.steps.flatMap(runCases).flatMap((item) => item.scripts);
  const unrecorded = runs.find((run) => run.unrecorded)?.unrecorded;
  if (unrecorded) throw new UsageError(unrecorded);
  if (!assignment.steps.some(({ suite }) => suite)) return assignment;
  const { withSuiteCases } = await import('../suites/load-suites.js');
  const named = asked.map(({ path }) => path);
  return withSuiteCases(assignment, named, options);
}

/** Like `loadAssignment`, but cases may still be waiting to be recorded, and a step with a suite has none. */
export async function loadDraft(name: string): Promise<Assignment> {
  return (await load(folderOf(name))).assignment;
}

/** The absolute paths of the files and folders that the cases name, and without which the specs do not load. */
export async function namedPathsOf({ folder, steps }: Assignment): Promise<string[]> {
  const asked = (await load(folder)).asked.map(({ path }) => path);
  return [...asked, ...steps.flatMap(({ suite }) => suite?.support ?? [])].map((path) => join(folder, path));
}

/** A warning for each file that holds a step, but under a name that is not loaded. */
export function unloadedSteps({ folder }: Assignment): string[] {
  const holdsStep = (path: string): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false });
    const text = stats?.isFile() && stats.size <= 2 ** 21 ? decode(readFileSync(path)) : '';
    return /^step:/m.test(text) && /^(cases|suite):/m.test(text);
  };
  return readdirSync(folder)
    .filter((name) => !/^[.#]|(~|\.(ya?ml|md|mjs|bak|orig|old))$/i.test(name) && holdsStep(join(folder, name)))
    .map(
      (name) => `${oneLine(name)} holds a step, but is left out, because its name does not end in ".yaml". Rename it.`,
    );
}

interface Loaded {
  assignment: Assignment;
  asked: Asked[];
  stamp: string;
}

function readSpec(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(`${path} cannot be read (${codeOf(error)}). It must be a file that you may read.`);
  }
}

async function load(folder: string): Promise<Loaded> {
  const files = specFiles(folder);
  const [head = '', second] = files.filter(isHead);
  if (second) throw new UsageError(`${folder} has both ${basename(head)} and ${basename(second)}. Remove one.`);
  const read = (path: string): SpecFile => {
    const near = relative('.', path);
    return { path, shownAs: near.startsWith('..') ? path : near, data: readSpec(path) };
  };
  const parse = async (): Promise<Loaded> => {
    const { parseAssignment } = await import('../../core/spec/parse.js');
    const named = new AssignmentFiles(folder);
    const assignment = parseAssignment(folder, read(head), files.filter((file) => file !== head).map(read), named);
    return { assignment, asked: named.asked, stamp: named.stampOf(named.asked) };
  };
  if (!isBundled) return parse();
  // Loading the parser and the validator takes longer than many a whole check.
  const key = [buildId(), ...files.flatMap((file) => [file, readSpec(file)])];
  const kept = await cached(key, parse);
  const stamp = new AssignmentFiles(folder).stampOf(kept.asked);
  return stamp === kept.stamp ? kept : cached([...key, stamp], parse);
}
