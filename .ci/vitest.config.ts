import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{harness,reference,fixtures,bench}/**/*.test.ts'],
    globalSetup: ['.ci/build-before-tests.mjs'],
    // Tests run real programs and compilers. These limits are a backstop, not a measure of speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
