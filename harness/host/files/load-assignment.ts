import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Assignment, runCases } from '../../core/model/assignment.js';
import type { SpecFile } from '../../core/spec/yaml-file.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { byName, listOf } from '../../core/support/text.js';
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

/** Loads a bundled assignment by name, or any by its folder. A mistake in a spec is a `UsageError`. */
export async function loadAssignment(name: string): Promise<Assignment> {
  const assignment = await loadDraft(name);
  const runs = assignment.steps.flatMap(runCases).flatMap((item) => item.scripts);
  const unrecorded = runs.find((run) => run.unrecorded)?.unrecorded;
  if (unrecorded) throw new UsageError(unrecorded);
  return assignment;
}

/** Like `loadAssignment`, but cases may still be waiting to be recorded. */
export async function loadDraft(name: string): Promise<Assignment> {
  const folder = folderOf(name);
  const files = specFiles(folder);
  const [head = '', second] = files.filter(isHead);
  if (second) throw new UsageError(`${folder} has both ${basename(head)} and ${basename(second)}. Remove one.`);
  const read = (path: string): SpecFile => {
    const near = relative('.', path);
    return { path, shownAs: near.startsWith('..') ? path : near, data: readFileSync(path) };
  };
  const parse = async (): Promise<{ assignment: Assignment; asked: Asked[]; stamp: string }> => {
    const { parseAssignment } = await import('../../core/spec/parse.js');
    const named = new AssignmentFiles(folder);
    const assignment = parseAssignment(folder, read(head), files.filter((file) => file !== head).map(read), named);
    return { assignment, asked: named.asked, stamp: named.stampOf(named.asked) };
  };
  if (!isBundled) return (await parse()).assignment;
  // Loading the parser and the validator takes longer than many a whole check.
  const key = [buildId(), ...files.flatMap((file) => [file, readFileSync(file)])];
  const kept = await cached(key, parse);
  const stamp = new AssignmentFiles(folder).stampOf(kept.asked);
  return (stamp === kept.stamp ? kept : await cached([...key, stamp], parse)).assignment;
}
