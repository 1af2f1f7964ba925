import { basename, resolve } from 'pathe';
import { languageOf } from '../../languages/index.js';
import { type Assignment, programNames, type Step } from '../model/assignment.js';
import { listOf } from '../support/text.js';
import { buildCase, type Defaults, noDefaults, withDefaults } from './cases.js';
import { checkNamedStreams } from './named-streams.js';
import { type NamedFiles, Place } from './place.js';
import { buildRubric } from './rubric.js';
import { assignmentSchema, type RawAssignment, stepSchema } from './schema.js';
import { buildSuite } from './suite.js';
import { validate } from './validate.js';
import { type SpecFile, YamlFile } from './yaml-file.js';

export function parseAssignment(folder: string, head: SpecFile, stepFiles: SpecFile[], named: NamedFiles): Assignment {
  const file = new YamlFile(head);
  const raw = validate(assignmentSchema, file);
  const { module, solution } = raw.reference ?? {};
  if (raw.reference && !module === !solution) throw file.mistake(['reference'], 'Give either "module" or "solution".');
  for (const [index, { name, language, run }] of raw.programs.entries()) {
    if (!name && raw.programs.some((program) => program.name))
      throw file.mistake(['programs', index], 'Give every program a "name", or none.');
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
  const defaults = withDefaults(noDefaults, raw.defaults ?? {}, new Place(file, named).at('defaults'));
  const programs = raw.programs.map((program) => ({ ...program, files: program.files ?? [] }));
  const limits = { cpuSeconds: 2, memoryMiB: 512, outputKiB: 256, ...raw.limits };
  const handedOut = [raw.starter, raw.provided, raw.play?.files].filter((path) => path !== undefined);
  const context = { ...raw, programs, names: programNames(programs), defaults, named, limits, handedOut };
  for (const path of stepFiles) steps.push(parseStep(new YamlFile(path), context, steps));
  const inFolder = (path: string | undefined): string | undefined => path && resolve(folder, path);
  return {
    name: basename(folder),
    title: raw.title,
    folder,
    programs,
    reference: module
      ? { module: resolve(folder, module) }
      : solution
        ? { solution: resolve(folder, solution) }
        : undefined,
    starter: inFolder(raw.starter),
    provided: inFolder(raw.provided),
    play: { files: inFolder(raw.play?.files), args: raw.play?.args ?? [] },
    followThrough: raw.followThrough ?? false,
    fixedSeed: raw.fixedSeed,
    memory: raw.memory,
    limits,
    steps,
  };
}

/** What a step takes from its assignment. */
interface Context extends Pick<RawAssignment, 'slipCost' | 'provided'> {
  programs: Assignment['programs'];
  names: (string | undefined)[];
  defaults: Defaults;
  named: NamedFiles;
  limits: Assignment['limits'];
  /** The folders that students get. */
  handedOut: string[];
}

function programOf(name: string | undefined, names: Context['names'], place: Place): string | undefined {
  if (name === undefined && names.length === 1) return names[0];
  if (names.includes(name)) return name;
  return place.fail(
    names[0] === undefined
      ? 'No program in assignment.yaml has a "name".'
      : `Say which program the step grades: ${listOf(names.map(String), 'or')}.`,
  );
}

function parseStep(file: YamlFile, context: Context, earlier: Step[]): Step {
  const raw = validate(stepSchema, file);
  const twin = earlier.find((step) => step.id.toLowerCase() === raw.step.toLowerCase());
  if (twin) throw file.mistake(['step'], `${basename(twin.file)} has the id ${twin.id} too.`);
  const place = new Place(file, context.named, context.provided);
  const defaults = withDefaults(context.defaults, raw.defaults ?? {}, place.at('defaults'));
  const rubric = buildRubric(raw, place);
  // A marker reads all of the work, so a rubric needs no program.
  const program = programOf(raw.program ?? (rubric && context.names[0]), context.names, place.at('program'));
  const forms = context.programs.filter(({ name }) => name === program);
  const suite = buildSuite(raw, forms, place);
  const written = raw.cases ?? (suite || rubric ? [] : place.at('cases').fail('This key is missing.'));
  const cases = written.map((item, index) => {
    if (written.findIndex(({ name }) => name === item.name) < index) {
      throw file.mistake(['cases', index, 'name'], 'An earlier case of this step has the same name.');
    }
    const here = place.at('cases', index);
    const built = buildCase(item, defaults, here);
    if (
      [item, ...(item.runs ?? [])].some(({ code }) => code) &&
      new Set(forms.map(({ language }) => languageOf(language).syntax)).size > 1
    )
      here.fail('"code" is in one language, but this program may be written in several. Use "call".');
    checkNamedStreams(built, context.handedOut, context.limits.outputKiB, here);
    return built;
  });
  if (raw.cases && cases.every(({ weight }) => weight === 0))
    place.at('cases').fail('At least one case needs a weight above 0.');
  return {
    id: raw.step,
    title: raw.title,
    points: raw.points ?? 0,
    slipCost: raw.slipCost ?? context.slipCost,
    allOrNothing: raw.allOrNothing,
    program,
    file: file.file,
    ...(suite && { suite }),
    ...(rubric && { rubric }),
    cases,
  };
}
