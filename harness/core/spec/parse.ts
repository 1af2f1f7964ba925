import { basename, resolve } from 'pathe';
import { languageOf } from '../../languages/index.js';
import type { Assignment, Step } from '../model/assignment.js';
import { buildCase, mergeDefaults } from './cases.js';
import { assignmentSchema, type RawDefaults, stepSchema } from './schema.js';
import { validate } from './validate.js';
import { type SpecFile, YamlFile } from './yaml-file.js';

export function parseAssignment(folder: string, head: SpecFile, stepFiles: SpecFile[]): Assignment {
  const file = new YamlFile(head);
  const raw = validate(assignmentSchema, file);
  const { module, solution } = raw.reference ?? {};
  if (raw.reference && !module === !solution) throw file.mistake(['reference'], 'Give either "module" or "solution".');
  for (const [index, { language, run }] of raw.programs.entries()) {
    if (languageOf(language).run === 'required' && !run)
      throw file.mistake(['programs', index], 'Say with "run" which command starts the program.');
    if (run && languageOf(language).run === 'refused') {
      throw file.mistake(
        ['programs', index, 'run'],
        `stepgrade starts ${language} itself. For a command of your own, use "language: command".`,
      );
    }
  }
  const steps: Step[] = [];
  for (const path of stepFiles) steps.push(parseStep(new YamlFile(path), raw.defaults, steps));
  const inFolder = (path: string | undefined): string | undefined => path && resolve(folder, path);
  return {
    name: basename(folder),
    title: raw.title,
    folder,
    programs: raw.programs.map((program) => ({ ...program, files: program.files ?? [] })),
    reference: module
      ? { module: resolve(folder, module) }
      : solution
        ? { solution: resolve(folder, solution) }
        : undefined,
    starter: inFolder(raw.starter),
    play: { files: inFolder(raw.play?.files), args: raw.play?.args ?? [] },
    followThrough: raw.followThrough ?? false,
    limits: { cpuSeconds: 2, memoryMiB: 512, outputKiB: 256, ...raw.limits },
    steps,
  };
}

function parseStep(file: YamlFile, defaults: RawDefaults | undefined, earlier: Step[]): Step {
  const raw = validate(stepSchema, file);
  const twin = earlier.find((step) => step.id.toLowerCase() === raw.step.toLowerCase());
  if (twin) throw file.mistake(['step'], `${basename(twin.file)} has the id ${twin.id} too.`);
  const cases = raw.cases.map((item, index) => {
    if (raw.cases.findIndex(({ name }) => name === item.name) < index) {
      throw file.mistake(['cases', index, 'name'], 'An earlier case of this step has the same name.');
    }
    return buildCase(item, mergeDefaults(defaults, raw.defaults), file, ['cases', index]);
  });
  return { id: raw.step, title: raw.title, points: raw.points, file: file.file, cases };
}
