import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { reachedFrom } from '../../core/grade/sources.js';
import { type FileEntry, textFile, textOf } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';
import { built, shell } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { installation } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';

const hook = packageFile('harness', 'languages', 'javascript', 'hook');

/** Our copy of readline-sync, for a student who ships none. */
function readlineSync(files: FileEntry[]): FileEntry[] {
  const target = 'node_modules/readline-sync';
  if (files.some(({ path }) => path.startsWith(`${target}/`))) return [];
  const folder = dirname(createRequire(import.meta.url).resolve('readline-sync/package.json'));
  return ['package.json', 'lib/readline-sync.js'].map((path) => ({
    path: `${target}/${path}`,
    data: readFileSync(join(folder, path)),
  }));
}

function findCrash(_: number, stderr: string): Fault | undefined {
  return /^(FATAL ERROR: .*|# Fatal .*)(out of memory|invalid size|OOM)/m.test(stderr)
    ? { kind: 'limit', limit: 'memory' }
    : undefined;
}

export const findJavaScript: FindToolchain = async () => {
  const { instrument, parseScript } = await import('./instrument.js');
  return {
    version: process.version,
    mounts: [hook, ...installation(process.execPath)],
    startupMs: 400,
    ownMiB: 64,
    reservedMiB: 1024,
    async prepare({ program: { main, files: listed, build: buildLine }, files: sources, limits }, build) {
      const made = await built(build, buildLine ? shell(buildLine) : undefined, sources);
      if (!Array.isArray(made)) return made;
      const own = made.filter(({ path }) => /\.[cm]?js$/.test(path) && !path.includes('node_modules/'));
      const declared = /"type"\s*:\s*"module"/.test(textOf(made.find(({ path }) => path === 'package.json')?.data));
      const scripts = reachedFrom([main, ...listed], own).map((file) => ({
        file,
        script: parseScript(file, declared),
      }));
      const entry = scripts.find(({ file }) => file.path === main)?.script ?? {
        kind: 'syntax',
        message: `${main} is not JavaScript`,
      };
      if ('kind' in entry) return entry;
      // Node places a syntax error in an imported module poorly.
      const broken = scripts.find(
        ({ file, script }) => 'kind' in script && entry.text.includes(`./${file.path.replace(/\.js$/, '')}`),
      )?.script;
      if (broken && 'kind' in broken) return broken;
      const isModule = main.endsWith('.js') ? entry.isModule : declared;
      const replaced = [
        textFile(main, instrument(entry)),
        textFile('package.json', JSON.stringify({ type: isModule ? 'module' : 'commonjs' })),
      ];
      const files = [
        ...made.filter((file) => !replaced.some(({ path }) => path === file.path)),
        ...replaced,
        ...readlineSync(made),
      ];
      const argv = [process.execPath, `--max-old-space-size=${limits.memoryMiB}`, '--no-warnings', `${hook}/start.cjs`];
      return {
        files,
        main,
        hooked: true,
        command: { argv, env: { STEPGRADE_MODULE: entry.isModule ? 'yes' : '' } },
        findCrash,
      };
    },
  };
};
