/** What the page's editor opens on. */
import { extname } from 'pathe';
import type { CourseFiles } from '../../core/grade/grader.js';
import { programNames } from '../../core/model/assignment.js';
import { type FileEntry, textFile } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import { looseName } from '../../core/submission/choose.js';
import { isLitter } from '../../core/submission/litter.js';
import { languageOf } from '../../languages/index.js';
import type { Course, Starter } from '../../web/course.js';

/**
 * A starter for each language in the page, among `all` the forms of the assignment. Work with two forms of a program
 * cannot be graded, so each lacks the others' sources. A file that the starter lacks begins empty.
 */
export function startersOf(
  inPage: ProgramSpec[],
  all: ProgramSpec[],
  { starter, provided }: CourseFiles,
): Course['starters'] {
  const starterIn = (language: string): Starter => {
    const forms = programNames(inPage).flatMap((name) => {
      const named = inPage.filter((program) => program.name === name);
      return named.find((program) => program.language === language) ?? named.slice(0, 1);
    });
    const wanted = forms.flatMap(({ main, files }) => [main, ...files]);
    const endingsOf = (programs: ProgramSpec[]): string[] =>
      programs.flatMap((program) => languageOf(program.language).extensions);
    const isForeign = ({ path }: FileEntry): boolean =>
      !wanted.includes(path) &&
      (all.some(({ main }) => main === path) ||
        (endingsOf(all).includes(extname(path)) && !endingsOf(forms).includes(extname(path))));
    const own = starter.filter((file) => !isForeign(file) && !isLitter(file.path));
    const lacking = [...new Set(wanted)].filter((name) => !own.some(({ path }) => looseName(path) === looseName(name)));
    const files = [...own, ...lacking.map((path) => textFile(path, ''))];
    const isOwn = ({ path }: FileEntry): boolean =>
      wanted.includes(path) || !provided.some((file) => file.path === path);
    return { language: languageOf(language).title, files: files.filter(isOwn) };
  };
  const starters = [...new Set(inPage.map(({ language }) => language))].map(starterIn);
  const pathsOf = ({ files }: Starter): string => files.map(({ path }) => path).join('\n');
  return starters.filter(
    (one, index) => starters.findIndex((other) => pathsOf(other) === pathsOf(one)) === index,
  ) as Course['starters'];
}
