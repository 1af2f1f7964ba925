import type { FindToolchain } from '../host/process/toolchain.js';

/** How each language of index.ts is built and run on this machine. Each is loaded only when it is needed. */
const finders: Record<string, () => Promise<FindToolchain>> = {
  python: async () => (await import('./python/toolchain.js')).findPythonToolchain,
  javascript: async () => (await import('./javascript/toolchain.js')).findJavaScript,
  typescript: async () => (await import('./typescript/toolchain.js')).findTypeScript,
  c: async () => (await import('./c/toolchain.js')).findC,
  cpp: async () => (await import('./c/toolchain.js')).findCpp,
  java: async () => (await import('./java/toolchain.js')).findJava,
  command: async () => (await import('./command/toolchain.js')).findCommand,
};

export const findToolchain: FindToolchain = async (options, program) => {
  const load = finders[program.language];
  if (!load) throw new Error(`No toolchain is registered for ${program.language}.`);
  return (await load())(options, program);
};
