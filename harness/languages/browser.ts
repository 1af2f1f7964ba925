import type { BrowserLanguage } from './browser-types.js';

/** The languages of index.ts that also run in a worker. Each is loaded only when it is needed. */
export const browserLanguages: Record<string, () => Promise<BrowserLanguage>> = {
  python: async () => (await import('./python/browser.js')).pythonInBrowser,
  javascript: async () => (await import('./javascript/browser.js')).javascriptInBrowser,
  typescript: async () => (await import('./javascript/browser.js')).javascriptInBrowser,
};
