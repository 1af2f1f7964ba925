/** What the libraries that are bundled here get for `process` and `node:url`. The build names this file for both. */
export const { URL } = globalThis;
export const env = {};
export const platform = 'linux';
export const cwd = (): string => '/box/work';
export const nextTick = (...args: [() => void]): void => globalThis.process.nextTick(...args);
