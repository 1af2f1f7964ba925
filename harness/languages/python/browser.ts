import type { BrowserLanguage } from '../browser-types.js';
import { providedPaths } from './provided.js';

export const pythonInBrowser: BrowserLanguage = {
  guest: 'python',
  slowness: 2,
  inPlaceOfTools:
    'No Python was found, so the program runs in Pyodide, the Python that comes with stepgrade. It is slower, has no threads and no packages, and is no sandbox.',
  precompiler: 'hook/precompile_pyodide.py',
  prepare: async ({ files }) => ({ files, settings: providedPaths(files) }),
};
