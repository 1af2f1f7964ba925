/** How the package is put together. package.release.test.ts uses it once it is installed. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createContext, runInContext } from 'node:vm';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { lazyPackages, rawText } from '../esbuild.config.mjs';
import { frozenSamples } from '../fixtures/released/frozen.js';
import { licencesOf, packagesOf } from './bundled/packages.mjs';
import { scratch } from './testing/scratch.js';

const core = readdirSync('harness/core', { recursive: true })
  .filter((path) => /(?<!\.test|\.d)\.ts$/.test(path))
  .map((path) => `./harness/core/${path}`);

/** Rejects on an import of one of Node's modules, which a browser does not have. */
async function forBrowser(contents, options = {}) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    plugins: [rawText],
    bundle: true,
    platform: 'browser',
    format: 'iife',
    globalName: 'bundle',
    write: false,
    logLevel: 'silent',
    // Only a use of the global is renamed, and not a word in a string or a comment.
    define: { Buffer: 'NODE_ONLY.Buffer', process: 'NODE_ONLY.process', setImmediate: 'NODE_ONLY.setImmediate' },
    ...options,
  });
  return outputFiles[0].text;
}
const nodeGlobalsIn = (code) => code.match(/.*NODE_ONLY.*/g) ?? [];
const wholeCore = core.map((path, index) => `export * as part${index} from '${path}';`).join('\n');

test("all of harness/core bundles for a browser, and runs there without Node's globals", async () => {
  expect(nodeGlobalsIn(await forBrowser(wholeCore, { packages: 'external' }))).toEqual([]);

  const code = await forBrowser(
    `${wholeCore} export { renderResult } from './harness/core/report/index.js';
    export { decode } from './harness/core/support/decode.js';`,
    { define: {} },
  );
  const page = createContext({
    Uint8Array,
    TextDecoder,
    TextEncoder,
    URL,
    console,
    performance,
    structuredClone,
    atob,
    btoa,
  });
  const { renderResult, decode } = runInContext(`${code}; bundle`, page);
  expect(renderResult(frozenSamples[0].result, 'text')).toContain('100 of 100');
  expect(decode(Uint8Array.of(0xff, 0xfe, 0xac, 0x20))).toBe('€');
});

test('that check sees a module and a global of Node', async () => {
  await expect(forBrowser("import 'node:path';")).rejects.toThrow('node:path');
  expect(nodeGlobalsIn(await forBrowser('Buffer.from("a Buffer");'))).toHaveLength(1);
});

test('a CommonJS package that is imported lazily keeps its names in the bundle', async () => {
  const folder = scratch({
    'main.js': "export const load = async () => { const { answer } = await import('old'); return answer; };",
    'node_modules/old/index.js': 'exports.answer = 42;',
  });
  await build({
    entryPoints: [join(folder, 'main.js')],
    outdir: join(folder, 'out'),
    outExtension: { '.js': '.mjs' },
    plugins: [lazyPackages],
    bundle: true,
    splitting: true,
    format: 'esm',
  });
  const { load } = await import(pathToFileURL(join(folder, 'out/main.mjs')).href);
  expect(await load()).toBe(42);
});

test('users get no package but the names of the bundled ones, so none with an install script', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const shipped = Object.entries(packages).filter(([, { dev, devOptional, peer }]) => !(dev || devOptional || peer));
  expect(shipped.map(([path]) => path)).toEqual(['', 'harness/bundled', 'node_modules/stepgrade-bundled']);
  expect(shipped.filter(([, { hasInstallScript }]) => hasInstallScript)).toEqual([]);
});

test('each bundled package is listed once, with its version and a licence text even if it came with none', () => {
  const manifest = (name, version) => JSON.stringify({ name, version, license: 'MIT', author: 'Its author <a@b>' });
  const folder = scratch({
    'node_modules/a/package.json': manifest('a', '2.0.0'),
    'node_modules/a/LICENCE.md': 'Its own terms.',
    'node_modules/@s/b/package.json': manifest('@s/b', '3.0.0'),
    'node_modules/@s/b/node_modules/a/package.json': manifest('a', '1.0.0'),
  });
  const inputs = ['a/one.js', 'a/two.js', '@s/b/index.js', '@s/b/node_modules/a/one.js'];
  const packages = packagesOf(['harness/index.ts', ...inputs.map((file) => `${folder}/node_modules/${file}`)]);
  expect(packages.map(({ name, version }) => `${name} ${version}`)).toEqual(['@s/b 3.0.0', 'a 1.0.0', 'a 2.0.0']);
  const list = licencesOf(packages);
  expect(list).toContain('@s/b 3.0.0 (MIT)\n\nMIT License\n\nCopyright (c) Its author\n');
  expect(list).toContain('a 2.0.0 (MIT)\n\nIts own terms.\n');
  expect(list).toMatch(/^CPython 3\.\d+\.\d+ .*\n\n.*PYTHON SOFTWARE FOUNDATION LICENSE/m);
});
