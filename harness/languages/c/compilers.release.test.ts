import { afterEach, describe, vi } from 'vitest';
import { expectCalls } from '../../testing/c-calls.js';
import { expectAsPlain } from '../../testing/c-differential.js';
import { testWith } from '../../testing/tools.js';

afterEach(() => void vi.unstubAllEnvs());

describe.each(['gcc-8', 'gcc-16'])('with %s', (name) => {
  const bin = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/${name}/bin`;
  const test = (title: string, body: () => Promise<void>): void =>
    testWith(`${bin}/c++`)(title, () => {
      vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
      return body();
    });

  test('C calls work', () => expectCalls('c', 'functions.c'));
  test('C++ calls work', () => expectCalls('cpp', 'classes.cpp'));
  test('wide input works', () => expectAsPlain('c', ['wide input']));
  test('std::cin and stdio share the input, and seeded engines give their own numbers', () =>
    expectAsPlain('cpp', ['mixes streams', 'seeded engines']));
});
