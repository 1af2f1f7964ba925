/** For `init`: the programs in a solution, as its own build or the compiler finds them. */
import { extname } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { Compiler, Unit } from './building/compiler.js';
import { buildLineFor, ownBuild, programsIn } from './building/own-build.js';
import { unitsIn } from './building/usual-build.js';

const isLikely = ({ path }: FileEntry): number => Number(/\bmain\./i.test(path)) - Number(/test/i.test(path));
const likeliestFirst = (files: FileEntry[]): FileEntry[] => [...files].sort((a, b) => isLikely(b) - isLikely(a));

export async function discover(language: string, compiler: Compiler): Promise<ProgramSpec[]> {
  const { sources } = compiler;
  const hasCpp = sources.some(({ path }) => ['.cpp', '.cc', '.cxx'].includes(extname(path)));
  if (hasCpp !== (language === 'cpp')) return [];

  const recipes = sources.map(({ path }) => path).filter(buildLineFor);
  const main = recipes.find((path) => path === 'CMakeLists.txt') ?? recipes[0];
  if (main) {
    const built = await ownBuild(compiler, buildLineFor(main) as string, undefined, false);
    const programs = 'kind' in built ? [] : likeliestFirst(programsIn(built.files, sources));
    // A build that fails is still the program, and running it shows why.
    if (programs.length === 0) return [{ language, main, files: [] }];
    return programs.map(({ path }) => ({ language, main, files: [], build: buildLineFor(main), run: `./${path}` }));
  }

  const units: Unit[] = [];
  for (const source of unitsIn(compiler)) units.push(await compiler.compile(source, []));
  const own = units.filter(({ source }) => !source.provided);
  const starters = own.filter(({ object }) => object?.defines.has('main'));
  const broken = own.filter(({ object }) => !object);
  const found = [starters, broken, own].find(({ length }) => length > 0) ?? [];
  return likeliestFirst(found.map(({ source }) => source)).map(({ path }) => ({ language, main: path, files: [] }));
}
