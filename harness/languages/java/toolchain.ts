import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { reachedFrom } from '../../core/grade/sources.js';
import { built, shell } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { asOperand, compiledHook, installation, needTool, stampOf } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';
import { redirectCalls } from './redirect.js';

const hook = packageFile('harness', 'languages', 'java', 'hook');
const advice = 'Install a JDK. On Debian or Ubuntu: sudo apt-get install default-jdk-headless';
const quickStart = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xshare:auto'];
const classes = '.stepgrade/classes';

export const findJava: FindToolchain = async () => {
  const javac = realpathSync(needTool(['javac'], advice));
  const launcher = needTool([join(dirname(javac), 'java'), 'java'], advice);
  const settings =
    process.platform === 'linux'
      ? readdirSync('/etc')
          .filter((name) => name.startsWith('java'))
          .map((name) => `/etc/${name}`)
      : [];
  // Joining strings the modern way costs every run a long start.
  const compile = [
    javac,
    ...[...quickStart, '-Xmx512m'].map((flag) => `-J${flag}`),
    '-XDstringConcat=inline',
    '-proc:none',
    '-nowarn',
    '-encoding',
    'UTF-8',
    '-d',
    classes,
  ];
  return {
    version: stampOf([javac]),
    mounts: [...installation(javac), ...settings],
    startupMs: 1000,
    ownMiB: 128,
    reservedMiB: 1024,
    async prepare({ program: { main, files: listed, build: buildLine }, files: all, limits }, build) {
      const sources = reachedFrom(
        [main, ...listed],
        all.filter(({ path }) => path.endsWith('.java')),
      );
      const [own, made] = await Promise.all([
        compiledHook(hook, (names) => [...compile, ...names], build),
        built(build, buildLine ? shell(buildLine) : [...compile, '-implicit:none', ...sources.map(asOperand)], all),
      ]);
      if (!Array.isArray(made)) return made;
      // Wherever a build leaves its classes, each goes where its own name says.
      const redirected = made
        .filter(({ path }) => path.endsWith('.class'))
        .flatMap(({ data }) => redirectCalls(Buffer.from(data)) ?? []);
      const entry =
        redirected.find(({ source, hasMain }) => source === basename(main) && hasMain) ??
        redirected.find(({ name }) => `${basename(name)}.java` === basename(main));
      if (!entry)
        return { kind: 'build', errors: [{ message: `${main} has no class with a main method` }], output: '' };
      const files = [
        ...made.filter(({ path }) => !path.endsWith('.class')),
        ...redirected.map(({ name, data }) => ({ path: `${classes}/${name}.class`, data })),
        ...own,
      ];
      const properties = [
        '-Dfile.encoding=UTF-8',
        `-Dstepgrade.main=${entry.name.replaceAll('/', '.')}`,
        `-Dstepgrade.sources=${sources.map(({ path }) => path).join(':')}`,
      ];
      const argv = [
        launcher,
        ...quickStart,
        '-Xms16m',
        `-Xmx${limits.memoryMiB}m`,
        ...properties,
        '-cp',
        classes,
        'stepgrade.Launcher',
      ];
      return { files, main, hooked: true, command: { argv } };
    },
  };
};
