import { defineConfig } from 'vitest/config';

const tests = (ending: string): string => `{harness,reference,fixtures,bench}/**/*.${ending}.ts`;
const exclude = ['**/node_modules/**'];

// These tests run real programs and compilers. The limits are a backstop, not a measure of speed.
const withPrograms = { globalSetup: ['harness/testing/build-first.mjs'], testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: [tests('test')],
          exclude: [...exclude, tests('run.test'), tests('release.test')],
          testTimeout: 120_000,
          // Loading the source anew for each file takes longer than the tests do. So these may not mock a module.
          isolate: false,
        },
      },
      { test: { name: 'run', include: [tests('run.test')], exclude, ...withPrograms } },
      { test: { name: 'release', include: [tests('release.test')], exclude, ...withPrograms, testTimeout: 1_200_000 } },
    ],
  },
});
