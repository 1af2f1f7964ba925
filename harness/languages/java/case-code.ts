/** Compiles each case's `code` into a class of its own. A job gets only its own, so no run can read a hidden case's. */
import { changesOf, type FileEntry, textFile, under } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import { readSourceFile } from '../../core/source/source.js';
import type { Build } from '../../host/process/toolchain.js';
import { parserFor } from '../../host/syntax/parser.js';
import { classesIn } from './classes/hooked.js';
import type { Compiled } from './compile.js';
import { buildFault, withOwners } from './diagnostics.js';
import { classFolder } from './executable.js';
import { java } from './facts.js';
import type { Jdk } from './jdk.js';
import { faultOf } from './suites/uncompiled.js';
import { type Source, survey } from './survey.js';

const codeOf = ({ call = [] }: Job): string[] => call.flatMap((part) => ('code' in part && part.code) || []);
const nameAt = (index: number): string => `StepgradeCase${index}`;

/** With `givesValue`, the last statement is taken for an expression. `calls` has the outermost of the last one first. */
async function wrap(code: string, name: string, head: string, givesValue: boolean) {
  const whole = /[;}]\s*(\/\/.*)?$/.test(code.trim()) ? code : `${code}\n;`;
  const { text, statements, calls } = await readSourceFile(textFile('case.java', `${whole}\n;`), java, parserFor);
  const nodes = statements.map(({ node }) => node);
  const imports = nodes.filter(({ kind }) => kind === 'import_declaration');
  const [first, last] = [nodes[imports.length], nodes.at(-1)];
  const returns = givesValue && last?.kind === 'expression_statement';
  const body = returns
    ? `${text.slice(first?.start, last.start)}if (true) return ${text.slice(last.start)}`
    : text.slice(first?.start);
  const called = calls.toSorted((a, b) => b.node.start + b.node.text.length - a.node.start - a.node.text.length);
  const source = `${head} import java.util.*; import java.util.function.*; ${imports.map((node) => node.text).join(' ')}
class ${name} { static Object run() throws Throwable { if (true) {\n${body}\n} return null; } }`;
  return { file: textFile(`${name}.java`, source), calls: called.map((call) => call.name) };
}

type Made = Map<string, { files: FileEntry[]; type: string; calls: string[] } | Fault>;

/** What an executable's `forJob` must do. All are compiled together, when the first is needed. */
export function withCaseCode(jdk: Jdk, build: Build, { jobs }: BuildOrder, program: Compiled, jars: string[]) {
  const folder = '.stepgrade/program';
  const own = program.sources.filter((source): source is Source => source.lines !== undefined);
  const home = own.find(({ path }) => path === program.main)?.classes[0]?.replace(/\w+$/, '') ?? '';
  const head = home && `package ${home.slice(0, -1)};`;
  const classes = under(
    folder,
    classesIn(program.classes).map(({ file }) => file),
  );
  const files = [...program.files.filter(({ path }) => jars.includes(path)), ...classes];

  /** `voids` are those whose last statement has no value. */
  async function compile(codes: string[], voids: Set<string>): Promise<Made> {
    if (codes.length === 0) return new Map();
    const wrapped = await Promise.all(codes.map((code, index) => wrap(code, nameAt(index), head, !voids.has(code))));
    const sources = wrapped.map(({ file }) => file.path);
    const request = {
      sources,
      provided: [],
      mains: sources.slice(0, 1),
      listed: sources,
      named: [],
      classPath: [folder, ...jars],
    };
    const found = await survey(jdk, build, [...files, ...wrapped.map(({ file }) => file)], request);
    if ('kind' in found) return new Map(codes.map((code) => [code, found]));
    const { worked, output = '', folder: made = '' } = found.tries.at(-1) ?? {};
    if (worked) {
      const all = classesIn(
        found.files.filter(({ path }) => path.startsWith(`${made}/`)),
        { methods: new Set(), fields: new Set() },
      );
      return new Map(
        codes.map((code, index) => {
          const type = home + nameAt(index);
          const files = all.filter(({ name }) => `${name}$`.startsWith(`${type}$`)).map(({ file }) => file);
          return [code, { files, type, calls: wrapped[index]?.calls ?? [] }];
        }),
      );
    }
    const errors = withOwners(output);
    const failed: Made = new Map();
    for (const [index, code] of codes.entries()) {
      const error = errors.find(({ at }) => at?.file === sources[index]);
      if (errors.length === 0) failed.set(code, buildFault(''));
      else if (error && /\bvoid\b/.test(error.message) && !voids.has(code)) voids.add(code);
      else if (error) failed.set(code, faultOf(error, own));
    }
    return new Map([
      ...failed,
      ...(await compile(
        codes.filter((code) => !failed.has(code)),
        voids,
      )),
    ]);
  }

  let all: Promise<Made> | undefined;
  return async (job: Job): Promise<Job | Fault> => {
    const [code] = codeOf(job);
    if (code === undefined) return job;
    all ??= compile([...new Set(jobs.flatMap(codeOf))], new Set());
    const made = (await all).get(code) ?? ((await compile([code], new Set())).get(code) as Fault);
    if ('kind' in made) return made;
    const call = job.call?.map((part) => ('code' in part ? { ...part, code: made.type, calls: made.calls } : part));
    return { ...job, call, files: { ...job.files, ...changesOf(under(classFolder, made.files)) } };
  };
}
