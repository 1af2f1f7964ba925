// Runs a suite with Jest. The argument is the node_modules folder that holds it.
const { createRequire } = require('node:module');
const { tmpdir } = require('node:os');
const { join, resolve } = require('node:path');
const { report } = require('./realm.cjs');

const jest = require.resolve(join(resolve(process.argv[2]), 'jest'));
// Wherever the package manager has put it, the environment is found from Jest's own code.
const config = createRequire(createRequire(jest).resolve('@jest/core')).resolve('jest-config');
const settings = {
  rootDir: process.cwd(),
  testMatch: ['**/*'],
  testEnvironment: join(__dirname, 'jest-environment.cjs'),
  testEnvironmentOptions: { base: createRequire(config).resolve('jest-environment-node') },
  moduleFileExtensions: ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts', 'json'],
  // The files are CommonJS already.
  transform: {},
  cacheDirectory: join(tmpdir(), 'jest'),
  reporters: [],
};
// Given as text, the configuration is the only one that is read.
const options = { config: JSON.stringify(settings), runInBand: true, runTestsByPath: true, ci: true, watchman: false };

require(jest)
  .runCLI({ ...options, cache: false, _: [report.file] }, [settings.rootDir])
  .then(({ results }) => {
    const error = results.testResults[0]?.testExecError;
    if (error) report.doesNotLoad(error);
    process.exit(0);
  });
