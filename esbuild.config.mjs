// Bundles the command and the library into dist/, and each reference into its assignment's folder.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** `import text from './file?raw'` gives a file's text, as it does in vitest. */
const rawText = {
  name: 'raw',
  setup: (bundler) => bundler.onLoad({ filter: /./ }, ({ path, suffix }) => suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined),
};
const shared = { plugins: [rawText], bundle: true, platform: 'node', format: 'esm', target: 'node20', logLevel: 'warning' };
const requireShim =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  ...shared,
  entryPoints: present({
    cli: 'harness/cli/main.ts',
    grader: 'harness/course/pool/process.ts',
    index: 'harness/index.ts',
    vitest: 'harness/vitest.ts',
  }),
  outdir: 'dist',
  splitting: true,
  minifyWhitespace: true,
  metafile: true,
  banner: { js: requireShim },
  external: ['@ast-grep/*', 'bullmq', 'ioredis', 'readline-sync', 'vitest'],
});

for (const name of readdirSync('specs')) {
  const entry = `reference/${name}/index.ts`;
  if (existsSync(entry)) await build({ ...shared, entryPoints: [entry], outfile: `specs/${name}/reference.mjs` });
}

const bundled = new Set(
  Object.keys(metafile.inputs).map((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]),
);
const licences = [...bundled].filter(Boolean).flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`),
);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences.join('\n\n'));

// Stored results are reused only by the very build that made them.
const hooks = readdirSync('harness', { recursive: true }).filter(
  (file) => /(hook|assets).*\.\w+$/.test(file) && !file.includes('__pycache__'),
);
const hash = createHash('sha256');
for (const file of [...Object.keys(metafile.outputs), ...hooks.map((file) => `harness/${file}`)].sort()) {
  hash.update(readFileSync(file));
}
writeFileSync('dist/build-id', hash.digest('hex').slice(0, 12));

if (process.argv.includes('--types')) {
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
if (process.argv.includes('--bench')) {
  await build({ ...shared, entryPoints: ['bench/main.ts'], outdir: 'dist/bench', packages: 'external' });
}
