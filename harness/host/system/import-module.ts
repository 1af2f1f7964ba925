/** Loads a module that is not ours. A script cannot `import`, so the build gives it this function from outside. */
export const importModule = (url: string): Promise<{ default?: unknown }> => import(url);
