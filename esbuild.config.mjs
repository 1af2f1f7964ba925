// Bundles the command and the library into dist/, and each reference into its assignment's folder.
// package.json runs this as `preprepare`, for a clone or a git URL, and as `prepack`. npm warns users of a `prepare`.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { licencesOf, packagesOf, writeManifests } from './harness/bundled/packages.mjs';

/** `import text from './file?raw'` gives a file's text, as it does in vitest. */
export const rawText = {
  name: 'raw',
  setup: (bundler) =>
    bundler.onLoad({ filter: /./ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

/**
 * esbuild gives the chunk of a CommonJS module only a default export, so `const { a } = await import('b')` would work
 * in the source and fail in the bundle. This puts a module in between, which resolves to what `import * as` gives.
 */
export const lazyPackages = {
  name: 'lazy',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const found = await bundler.resolve(path, { kind: 'import-statement', resolveDir });
      if (found.external || found.suffix || found.errors.length > 0 || found.path.endsWith('.ts')) return undefined;
      return { path: relative('.', found.path), namespace: 'lazy' };
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `import * as all from ${JSON.stringify(resolve(path))}; export const then = (give) => give(all);`,
      resolveDir: '.',
    }));
  },
};

const peers = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).peerDependencies);
const shared = { bundle: true, platform: 'node', format: 'esm', target: 'node20', logLevel: 'warning' };
const requireShim =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";

/** Gives the paths of what went in, and of what came out. */
async function bundleHarness() {
  const { metafile } = await build({
    ...shared,
    plugins: [rawText, lazyPackages],
    entryPoints: {
      'all-commands': 'harness/cli/all-commands.ts',
      grader: 'harness/course/graders/process.ts',
      index: 'harness/index.ts',
      late: 'harness/author/export/late-main.ts',
      vitest: 'harness/vitest.ts',
    },
    outdir: 'dist',
    splitting: true,
    minify: true,
    metafile: true,
    banner: { js: requireShim },
    external: peers,
  });
  return { inputs: Object.keys(metafile.inputs), outputs: Object.keys(metafile.outputs) };
}

/** What every check waits for. It is one file that `require`s Node's modules, since `import` loads far more. */
async function bundleStarter() {
  const { metafile } = await build({
    ...shared,
    plugins: [rawText],
    entryPoints: { cli: 'harness/cli/main.ts' },
    outdir: 'dist',
    format: 'cjs',
    minify: true,
    metafile: true,
    banner: { js: `${requireShim}const __url=import.meta.url;` },
    define: { 'import.meta.url': '__url' },
    external: ['./all-commands.js'],
  });
  return Object.keys(metafile.outputs);
}

/** `check` once more, as the one function that host/system/compiled-script.ts runs. */
async function bundleCheck() {
  // Most checks need none of these, and every byte of the script is read at each start.
  const large = ['acorn', 'refa', 'scslre', 'sucrase', 'yaml'];
  const apart = {
    name: 'apart',
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^(${large.join('|')})$`) }, ({ kind, path }) =>
        kind === 'entry-point' ? undefined : { path: `./check-${path}.cjs`, external: true },
      );
      // tree-sitter imports this where it has a `require` of its own, which would hide the one that `import()` becomes.
      bundler.onResolve({ filter: /^module$/ }, ({ path }) => ({ path, namespace: 'node' }));
      bundler.onLoad({ filter: /./, namespace: 'node' }, () => ({
        contents: "export { createRequire } from 'node:module';",
      }));
      bundler.onLoad({ filter: /import-module\.ts$/ }, () => ({ contents: 'export const importModule = __import;' }));
    },
  };
  const options = { ...shared, plugins: [apart, rawText], outdir: 'dist', format: 'cjs', minify: true };
  const entryPoints = Object.fromEntries(large.map((name) => [`check-${name}`, name]));
  await build({ ...options, entryPoints, outExtension: { '.js': '.cjs' } });
  const { outputFiles } = await build({
    ...options,
    entryPoints: ['harness/cli/only-check.ts'],
    write: false,
    supported: { 'dynamic-import': false, 'template-literal': false },
    define: { 'import.meta.url': '__url' },
    external: peers,
  });
  // ASCII is read four times as fast. esbuild has escaped all but what stands in regular expressions.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = outputFiles[0].text.replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(
    'dist/check.js',
    `(function(module,require,__url,__import){"use strict";${code};return module.exports})`,
  );
}

/** The script of the instructor's page. Gives the paths of what went in. */
async function bundleReviewPage() {
  const review = 'harness/course/review/page/main.tsx';
  const { metafile } = await build({
    ...shared,
    plugins: [rawText],
    platform: 'browser',
    target: 'es2022',
    entryPoints: { review },
    outdir: 'dist',
    minify: true,
    metafile: true,
    jsx: 'automatic',
    jsxImportSource: 'preact',
  });
  return Object.keys(metafile.inputs);
}

/** The students' page, its grader, and a worker for each language that runs in it. Gives the paths of what went in. */
async function bundleWeb() {
  const forBrowser = { ...shared, platform: 'browser', format: 'iife', target: 'es2022', minify: true, metafile: true };
  const common = { ...forBrowser, plugins: [rawText], define: { 'import.meta.url': '"file:///"' } };
  // Libraries ask for these only when they find themselves in Node.
  const external = ['node:*', 'ws', 'fs/promises', 'module'];
  const guests = readdirSync('harness/languages').filter((id) =>
    existsSync(`harness/languages/${id}/browser-guest.ts`),
  );
  const own = './harness/languages/javascript/browser-node/for-libraries.ts';
  const libraries = { 'node:buffer': 'buffer', 'node:events': 'events', 'node:stream': 'readable-stream' };
  const alias = { ...libraries, 'node:path': 'pathe', 'node:url': own, process: own };
  const workers = guests.map((id) => {
    const contents = `import { serve } from './harness/web/runner/serve.js';
      import { startGuest } from './harness/languages/${id}/browser-guest.js';
      serve(startGuest);`;
    // Pyodide refuses a classic worker, which it knows by this function. No other kind starts from file://.
    const banner = { js: 'self.importScripts = undefined;' };
    const stdin = { contents, resolveDir: '.' };
    return build({ ...common, stdin, banner, external, alias, outfile: `dist/web/${id}/worker.js` });
  });
  const forArchives = './harness/web/page/grading/for-archives.ts';
  const stoodFor = ['fs', 'fs/promises', 'process', 'util', 'zlib', 'node:zlib', 'minizlib'];
  const grader = build({
    ...common,
    entryPoints: { grader: 'harness/web/page/grading/main.ts' },
    external: external.slice(1),
    alias: {
      ...libraries,
      stream: 'readable-stream',
      'node:path': 'pathe',
      'node:string_decoder': 'string_decoder',
      ...Object.fromEntries(stoodFor.map((name) => [name, forArchives])),
    },
    inject: [forArchives],
    write: false,
    // tar asks which system it is on.
    define: { ...common.define, 'process.env.TESTING_TAR_FAKE_PLATFORM': '"browser"' },
    outdir: 'dist/web',
  });
  const page = build({
    ...common,
    entryPoints: { page: 'harness/web/page/main.ts' },
    outdir: 'dist/web',
    write: false,
  });
  for (const file of ['pyodide.asm.wasm', 'python_stdlib.zip'])
    cpSync(`node_modules/pyodide/${file}`, `dist/web/python/${file}`);
  // Only a page runs these two, and it holds them gzipped.
  for (const { outputFiles } of await Promise.all([page, grader]))
    for (const { path, contents } of outputFiles) writeFileSync(`${path}.gz`, gzipSync(contents));
  return (await Promise.all([page, grader, ...workers])).flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/** Copies the engine of rules, and the grammar that each language names. Gives where they came from. */
async function copyParsers() {
  const contents = `import { wasmFiles } from './harness/host/syntax/wasm-files.js';
    import { languages } from './harness/languages/index.js';
    export default wasmFiles(Object.values(languages).flatMap(({ grammar }) => grammar ?? []));`;
  const { outputFiles } = await build({
    ...shared,
    plugins: [rawText],
    stdin: { contents, resolveDir: '.' },
    write: false,
  });
  const { default: files } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  for (const file of files) cpSync(`node_modules/${file}`, `dist/wasm/${file}`);
  return files.map((file) => `node_modules/${file}`);
}

/** Gives the paths of what went in. */
async function bundleReferences() {
  const builds = readdirSync('specs')
    .map((name) => ({ entryPoints: [`reference/${name}/index.ts`], outfile: `specs/${name}/reference.mjs` }))
    .filter(({ entryPoints }) => existsSync(entryPoints[0]))
    .map((paths) => build({ ...shared, ...paths, metafile: true }));
  return (await Promise.all(builds)).flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/** Stored results are reused only by the very build that made them. */
function writeBuildId(files) {
  const hooks = readdirSync('harness', { recursive: true })
    .filter((file) => /(hook|assets).*\.\w+$/.test(file) && !file.includes('__pycache__'))
    .map((file) => `harness/${file}`);
  const hash = createHash('sha256');
  for (const file of [...files, ...hooks].sort()) hash.update(readFileSync(file));
  writeFileSync('dist/build-id', hash.digest('hex').slice(0, 12));
}

/** The declarations of the exports, and of what they name. */
function writeTypes() {
  const tsc = (...args) =>
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { encoding: 'utf8' });
  tsc('--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/all-types');
  const entries = ['index', 'vitest'].map((name) => `dist/all-types/harness/${name}.d.ts`);
  const named = tsc('--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', ...entries).trim();
  for (const path of named.split(/\r?\n/).map((file) => relative('dist/all-types', file)))
    if (!path.startsWith('..')) cpSync(`dist/all-types/${path}`, `dist/types/${path}`);
  rmSync('dist/all-types', { recursive: true });
}

async function buildAll(flags) {
  rmSync('dist', { recursive: true, force: true });
  const [{ inputs, outputs }, starter, page, web, parsers, references] = await Promise.all([
    bundleHarness(),
    bundleStarter(),
    bundleReviewPage(),
    bundleWeb(),
    copyParsers(),
    bundleReferences(),
    bundleCheck(),
  ]);
  const packages = packagesOf([...inputs, ...page, ...web, ...parsers, ...references]);
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(packages));
  writeBuildId([...outputs, ...starter, 'dist/check.js', ...parsers]);
  if (flags.includes('--package')) {
    writeManifests(packages);
    writeTypes();
  }
  if (flags.includes('--bench')) {
    const entryPoints = ['bench/main.ts'];
    // This package is taken in as text.
    const alias = { 'readline-sync': './node_modules/readline-sync' };
    await build({ ...shared, plugins: [rawText], entryPoints, alias, outdir: 'dist/bench', packages: 'external' });
  }
}

// Tests import the plugins.
if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await buildAll(process.argv.slice(2));
