import { existsSync } from 'node:fs';
import type { BuildOrder } from '../../core/model/platform.js';
import { UsageError } from '../../core/support/errors.js';

/** Where Debian's and Ubuntu's packages put JUnit 4 and 5. */
const systemJUnit = [
  ...['junit4', 'hamcrest', 'opentest4j', 'apiguardian-api', 'junit-vintage-engine'],
  ...['api', 'engine', 'params'].map((part) => `junit-jupiter-${part}`),
  ...['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`),
  'univocity-parsers',
].map((name) => `/usr/share/java/${name}.jar`);

const advice =
  'On Debian or Ubuntu: sudo apt-get install junit5. Or put junit-platform-console-standalone.jar in the provided folder.';

/** The course's jars, JUnit if it is needed, and a student's jars in lib/. One elsewhere is the output of some build. */
export function jarsFor({ files, tests }: BuildOrder): string[] {
  const jars = files.filter(({ path }) => path.endsWith('.jar'));
  const provided = jars.filter((jar) => jar.provided).map(({ path }) => path);
  const own = jars.filter(({ path, provided }) => !provided && /(^|\/)libs?\//.test(path)).map(({ path }) => path);
  return [...provided, ...(tests ? junitBeside(provided) : []), ...own];
}

function junitBeside(provided: string[]): string[] {
  const has = (name: RegExp): boolean => provided.some((path) => name.test(path));
  if (has(/junit-jupiter[^/]*$/) && !has(/junit-platform-(launcher|console-standalone)[^/]*$/))
    throw new UsageError(
      `The provided jars of JUnit 5 lack junit-platform-launcher. Add it, or remove them. ${advice}`,
    );
  if (has(/junit[^/]*$/)) return [];
  if (!systemJUnit.every(existsSync)) throw new UsageError(`JUnit was not found. ${advice}`);
  return systemJUnit;
}
