import { c, cpp } from './c/index.js';
import { command } from './command/index.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import type { Language } from './language.js';
import { python } from './python/index.js';

export const languages: Record<string, Language> = { python, javascript, c, cpp, java, command };

export function languageOf(id: string): Language {
  const language = languages[id];
  if (!language) throw new Error(`No language is registered as ${id}.`);
  return language;
}
