import { UsageError } from '../../core/support/errors.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { withCaseCode } from './case-code.js';
import { compile } from './compile.js';
import { declarationsIn } from './declarations.js';
import { discover } from './discover.js';
import { executableOf } from './executable.js';
import { findJdk } from './jdk.js';
import { jarsFor } from './libraries.js';
import { prepareSuite } from './suites/prepare.js';

export const findJava: FindToolchain = async () => {
  const jdk = findJdk();
  return {
    version: jdk.version,
    mounts: jdk.mounts,
    startupMs: 1000,
    ownMiB: 128,
    reservedMiB: 1024,
    async prepare(order, build) {
      if (process.platform !== 'linux' && order.jobs.some(({ trackOpenFiles }) => trackOpenFiles))
        throw new UsageError(
          'Only on Linux can stepgrade see whether a Java program closes its files. Grade it there.',
        );
      if (order.suite) return prepareSuite(jdk, build, order, order.suite.file);
      const jars = jarsFor(order);
      const compiled = await compile(jdk, build, order, jars);
      if ('kind' in compiled) return compiled;
      const executable = executableOf(jdk, await jdk.hook(build), order, compiled, jars);
      return 'kind' in executable
        ? executable
        : { ...executable, forJob: withCaseCode(jdk, build, order, compiled, jars) };
    },
    declarationsIn,
    discover: (files, build) => discover(jdk, build, files),
  };
};
