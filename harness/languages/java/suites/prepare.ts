/** Builds a program with the course's JUnit tests. */
import { delimiter, posix } from 'node:path';
import { type FileEntry, textFile } from '../../../core/model/file.js';
import type { BuildOrder } from '../../../core/model/platform.js';
import type { Fault } from '../../../core/model/recording.js';
import { readSourceFile } from '../../../core/source/source.js';
import type { SourceFile } from '../../../core/source/source-file.js';
import { type TestSyntax, withTestSource } from '../../../core/suite/test-source.js';
import { UsageError } from '../../../core/support/errors.js';
import { readFolder } from '../../../host/files/disk.js';
import type { Executable } from '../../../host/process/executable.js';
import type { Build } from '../../../host/process/toolchain.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { cached } from '../../../host/system/cache.js';
import { buildId, packageFile } from '../../../host/system/package.js';
import { type Compiled, compiledFrom, sourcesIn, surveyOf } from '../compile.js';
import { buildFault, errorsIn, withOwners } from '../diagnostics.js';
import { executableOf } from '../executable.js';
import { java } from '../facts.js';
import { hookFolder, type Jdk } from '../jdk.js';
import { jarsFor } from '../libraries.js';
import { faultOf, withoutErrors } from './uncompiled.js';

const read = (file: FileEntry): Promise<SourceFile> => readSourceFile(file, java, parserFor);

const junit: TestSyntax = {
  isTest: ({ kind }) => kind === 'method_declaration',
  placesOf: ({ name }, { message }, framework) => {
    // In JUnit 4, the author's message comes first.
    const first = framework === 'junit4' && message ? 1 : 0;
    if (name === 'assertEquals') return { expected: first, actual: first + 1 };
    return name === 'assertTrue' || name === 'assertFalse' ? { actual: first } : undefined;
  },
};

/** A student's class of such a name would be taken for the framework's. */
const frameworkClass = /^(org\.(junit|opentest4j|hamcrest)|junit)\.|(^|\.)(Assert|Assertions|Test|GradedTest)$/;

export async function prepareSuite(
  jdk: Jdk,
  build: Build,
  given: BuildOrder,
  file: string,
): Promise<Executable | Fault> {
  const { main, files: others, language } = given.program;
  const files = [...given.files, ...(await gradedTestFor(given.files))];
  const order = { ...given, files, tests: true, program: { language, main: file, files: [main, ...others] } };
  const jars = jarsFor(order);
  const faults: Fault[] = [];
  const compiled = await compileTests(jdk, build, order, jars, faults);
  if ('kind' in compiled) return compiled;
  const hook = await jdk.hook(build);
  const executable = executableOf(jdk, hook, order, compiled, jars);
  if ('kind' in executable) return executable;
  const isGiven = (path: string): boolean => files.some((other) => other.provided && other.path === path);
  const classes = compiled.sources.flatMap(({ path, classes = [] }) =>
    isGiven(path) ? classes.map((name) => [name, path]) : [],
  );
  const facts = textFile('.stepgrade/suite.json', JSON.stringify({ files: Object.fromEntries(classes), faults }));
  const drivers = await driversFor(jdk, build, hook, jars, files);
  const refine = withTestSource(given, java, junit, parserFor);
  return { ...executable, files: [...executable.files, ...drivers, facts], needs: { startupMs: 3000 }, refine };
}

/** Each method of the tests that does not compile adds to `faults`. */
async function compileTests(
  jdk: Jdk,
  build: Build,
  order: BuildOrder,
  jars: string[],
  faults: Fault[],
): Promise<Compiled | Fault> {
  const again = (files: FileEntry[]): Promise<Compiled | Fault> =>
    compileTests(jdk, build, { ...order, files }, jars, faults);
  const found = await surveyOf(jdk, build, order, jars);
  if ('kind' in found) return found;
  const givenAt = (path = ''): FileEntry | undefined => order.files.find((file) => file.provided && file.path === path);
  const own = found.sources.filter(({ path }) => !givenAt(path));
  const shadows = own
    .filter(
      ({ path, classes }) => !order.program.files.includes(path) && classes.some((name) => frameworkClass.test(name)),
    )
    .map(({ path }) => path);
  if (shadows.length > 0) return again(order.files.filter(({ path }) => !shadows.includes(path)));
  const { worked = true, output = '' } = found.tries.at(-1) ?? {};
  if (worked) return compiledFrom(found, order);

  const errors = withOwners(output);
  const ownErrors = errorsIn(output).filter(({ at }) => !givenAt(at?.file));
  if (ownErrors.length > 0) return { kind: 'build', errors: ownErrors.slice(0, 5), output: '' };
  const hasProgram = !order.suite?.absent;
  let { files } = order;
  for (const file of new Set(errors.flatMap(({ at }) => givenAt(at?.file) ?? []))) {
    const inFile = errors.filter(({ at }) => at?.file === file.path);
    const edited = withoutErrors(await read(file), inFile, (error) => faults.push(faultOf(error, own)) - 1, hasProgram);
    // The author is told the line.
    if (!edited) return order.suite?.framework && inFile[0] ? faultOf(inFile[0], own) : buildFault(output);
    files = files.map((other) => (other === file ? edited : other));
  }
  return files === order.files ? buildFault(output) : again(files);
}

/** Gradescope's annotation, in each package that the tests expect it in, unless the course has its source. */
async function gradedTestFor(files: FileEntry[]): Promise<FileEntry[]> {
  const sources = sourcesIn(files).filter(({ provided }) => provided);
  if (sources.some(({ path }) => posix.basename(path) === 'GradedTest.java')) return [];
  const imports = (await Promise.all(sources.map(read))).flatMap((source) => source.imports);
  const folders = imports.flatMap(
    (path) => /^.*(?=\/GradedTest$)|^.*(jh61b\/grader|gradedtest)$/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)].map((folder) => {
    const code = `package ${folder.replaceAll('/', '.')};
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface GradedTest {
    String name() default "";
    String number() default "";
    double max_score() default 1;
    double points() default -1;
    String visibility() default "visible";
}`;
    return { ...textFile(`.stepgrade/${folder}/GradedTest.java`, code), provided: true };
  });
}

/** The part of the hook that needs JUnit, compiled with the course's jars or the machine's. */
function driversFor(
  jdk: Jdk,
  build: Build,
  hook: FileEntry[],
  all: string[],
  files: FileEntry[],
): Promise<FileEntry[]> {
  const given = files.filter(({ path, provided }) => provided && all.includes(path));
  const jars = all.filter((jar) => posix.isAbsolute(jar) || given.some(({ path }) => path === jar));
  const versions = [
    ...(jars.some((jar) => /junit-?4|junit\.jar$|console-standalone/.test(jar)) ? ['JUnit4.java'] : []),
    ...(jars.some((jar) => /junit-platform/.test(jar)) ? ['JUnit5.java'] : []),
  ];
  const sources = readFolder(packageFile('harness', 'languages', 'java', 'suites', 'hook'));
  const contents = [...sources, ...given].map(({ data }) => data);
  return cached([buildId(), 'junit', jdk.version, ...jars, ...contents], async () => {
    const argv = [...jdk.compileHook, '-cp', [hookFolder, ...jars].join(delimiter), ...versions];
    const made = await build({ argv }, [...hook, ...given, ...sources]);
    if (made.status !== 0)
      throw new UsageError(`A suite needs JUnit 4.12 or later, or JUnit 5, in the provided folder:\n${made.output}`);
    return made.files.filter(({ path }) => path.startsWith(`${hookFolder}/stepgrade/JUnit`));
  });
}
