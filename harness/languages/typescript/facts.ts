import type { Language } from '../../core/model/language.js';
import { javascript } from '../javascript/facts.js';
export const typescript: Language = {
  ...javascript,
  title: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  grammar: 'typescript',
};
