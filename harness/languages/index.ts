import type { Language } from './language.js';
import { python } from './python/index.js';

export const languages: Record<string, Language> = {
  python,
};

export function languageOf(id: string): Language {
  const language = languages[id];
  if (!language) throw new Error(`No language is registered as ${id}.`);
  return language;
}
