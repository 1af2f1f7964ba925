import { createContext, Script } from 'node:vm';
import type { Stopper } from '../../core/compare/pattern-limit.js';
import { codeOf } from '../../core/support/errors.js';

const mostCpuMs = 1000;

let apart: { script: Script; context: { search?: unknown } } | undefined;

/** Stops a search once it has had a second of CPU. A script's timeout is by the clock, so a busy machine gets more. */
export const stopSearch: Stopper = (search) => {
  apart ??= { script: new Script('search()'), context: createContext() };
  const { script, context } = apart;
  for (let timeout = 1.5 * mostCpuMs; ; timeout *= 2) {
    const before = process.cpuUsage();
    try {
      context.search = search;
      return { value: script.runInContext(context, { timeout }) };
    } catch (error) {
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      const { user, system } = process.cpuUsage(before);
      if (user + system >= 1000 * mostCpuMs) return undefined;
    } finally {
      context.search = undefined;
    }
  }
};
