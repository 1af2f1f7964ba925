import { test } from 'vitest';
import { which } from '../host/system/which.js';

/** Like `test`, for a test that needs other programs. Without them it is skipped by name, and fails in CI. */
export function testWith(...tools: string[]): (name: string, body: () => unknown) => void {
  const missing = tools.filter((tool) => !which(tool)).join(', ');
  return (name, body) => {
    if (!missing) test(name, body);
    else if (!process.env.CI) test.skip(`${name} (needs ${missing})`, body);
    else {
      test(name, () => {
        throw new Error(`CI must have ${missing}.`);
      });
    }
  };
}
