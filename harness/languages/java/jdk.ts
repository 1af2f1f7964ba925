import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import type { Build } from '../../host/process/toolchain.js';
import { compiledHook, installation, needTool, stampOf } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';

const advice = 'Install a JDK. On Debian or Ubuntu: sudo apt-get install default-jdk-headless';
const quickStart = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xshare:auto'];

/** For a program whose sets and maps have the same order in every run. hook/Order.java does the rest. */
export const sameOrder = [
  // Identity hashes are counted.
  ...['-XX:+UnlockExperimentalVMOptions', '-XX:hashCode=3'],
  // From Java 24, the hook's use of Unsafe would print a warning.
  ...['-XX:+IgnoreUnrecognizedVMOptions', '--sun-misc-unsafe-memory-access=allow'],
  '-XX:CompileCommand=quiet',
  ...['Set12', 'SetN', 'MapN'].map((name) => `-XX:CompileCommand=exclude,java.util.ImmutableCollections$${name}$*::*`),
];

/** Where the compiled hook lies in a program's folder. */
export const hookFolder = '.stepgrade/hook';

export interface Jdk {
  version: string;
  mounts: string[];
  /** The start of a command that runs a class. */
  java: string[];
  /** The start of a command that compiles sources into the hook's folder. */
  compileHook: string[];
  /** The classes of the hook, with those that compile a submission under build/. */
  hook(build: Build): Promise<FileEntry[]>;
}

export function findJdk(): Jdk {
  const javac = realpathSync(needTool(['javac'], advice));
  const java = needTool([join(dirname(javac), 'java'), 'java'], advice);
  const settings = process.platform === 'linux' ? readdirSync('/etc').filter((name) => name.startsWith('java')) : [];
  const compile = [
    javac,
    ...[...quickStart, '-Xmx512m'].map((flag) => `-J${flag}`),
    // Joining strings the modern way costs every run a long start.
    ...['-XDstringConcat=inline', '-proc:none', '-nowarn', '-encoding', 'UTF-8', '-d', hookFolder],
  ];
  return {
    version: stampOf([javac]),
    mounts: [...installation(javac), ...settings.map((name) => `/etc/${name}`)],
    java: [java, ...quickStart, '-Dfile.encoding=UTF-8'],
    compileHook: compile,
    hook: (build) =>
      compiledHook(packageFile('harness', 'languages', 'java', 'hook'), (names) => [...compile, ...names], build),
  };
}
