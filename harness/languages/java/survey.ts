/** Has the JDK's compiler read, and compile, a submission. hook/build/Build.java is the other side. */
import { type FileEntry, textFile, textOf } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';
import type { Build } from '../../host/process/toolchain.js';
import { buildFault } from './diagnostics.js';
import { hookFolder, type Jdk } from './jdk.js';

export interface Request {
  sources: string[];
  provided: string[];
  /** The files that may be the main one. Nothing is compiled unless that leaves one. */
  mains: string[];
  /** The files, and the short names of classes, that must compile even if the main file does not use them. */
  listed: string[];
  named: string[];
  classPath: string[];
}

export interface Source {
  path: string;
  /** The full names of its top-level classes. */
  classes: string[];
  /** The line of each method, by "class.method/number of parameters". */
  lines: Record<string, number>;
  declaresMain: boolean;
  importsJUnit: boolean;
}

export interface Survey {
  sources: Source[];
  /** Those of the request's that declare a main method, or else its first. */
  mains: string[];
  /** Each compilation. The last one counts. */
  tries: { folder: string; read: string[]; output: string; worked: boolean }[];
  /** All files of the folder afterwards. */
  files: FileEntry[];
}

const [asked, answered] = ['.stepgrade/request.json', '.stepgrade/answer.json'];

export async function survey(jdk: Jdk, build: Build, given: FileEntry[], request: Request): Promise<Survey | Fault> {
  const { status, output, files } = await build(
    { argv: [...jdk.java, '-Xmx512m', '-cp', hookFolder, 'stepgrade.build.Build', asked, answered] },
    [...given, ...(await jdk.hook(build)), textFile(asked, JSON.stringify(request))],
  );
  const answer = files.find(({ path }) => path === answered);
  return status === 0 && answer ? { ...JSON.parse(textOf(answer.data)), files } : buildFault(output);
}
