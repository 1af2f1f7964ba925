import { defineConfig } from 'vitest/config';

const tests = (ending: string): string => `{harness,reference,fixtures,bench}/**/*.${ending}.ts`;

// Loading the source anew for each file takes longer than most tests do. So no test may mock a module.
const shared = { exclude: ['**/node_modules/**'], isolate: false };

// These tests run real programs and compilers. The limits are a backstop, not a measure of speed.
const withPrograms = {
  ...shared,
  globalSetup: ['harness/testing/build-first.mjs'],
  testTimeout: 600_000,
  hookTimeout: 600_000,
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: [tests('test')],
          ...shared,
          exclude: [...shared.exclude, tests('run.test'), tests('release.test')],
          testTimeout: 120_000,
        },
      },
      { test: { name: 'run', include: [tests('run.test')], ...withPrograms } },
      { test: { name: 'release', include: [tests('release.test')], ...withPrograms } },
    ],
  },
});
