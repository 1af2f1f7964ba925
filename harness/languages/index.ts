import type { Language } from '../core/model/language.js';
import { c, cpp } from './c/facts.js';
import { command } from './command/facts.js';
import { java } from './java/facts.js';
import { javascript } from './javascript/facts.js';
import { python } from './python/facts.js';
import { typescript } from './typescript/facts.js';
/** What is known of each language. It is pure, so the core can read it. */
export const languages: Record<string, Language> = { python, javascript, typescript, c, cpp, java, command };

export function languageOf(id: string): Language {
  const language = languages[id];
  if (!language) throw new Error(`No language is registered as ${id}.`);
  return language;
}
