/** How each kind of file is highlighted and indented. */
import { javascriptLanguage, typescriptLanguage } from '@codemirror/lang-javascript';
import { pythonLanguage } from '@codemirror/lang-python';
import { indentUnit, type Language } from '@codemirror/language';
import type { Extension } from '@codemirror/state';

const modes: [RegExp, Language, string][] = [
  [/\.py$/i, pythonLanguage, '    '],
  [/\.([cm]?js|json)$/i, javascriptLanguage, '  '],
  [/\.[cm]?ts$/i, typescriptLanguage, '  '],
];

/** A file that is indented already keeps its own way, since Python refuses a mixture. */
export function modeOf(path: string, text: string): Extension {
  const [, language, usual = '\t'] = modes.find(([ending]) => ending.test(path)) ?? [];
  const own = language && /[:{]\n+(\t| {2,8})(?=\S)/.exec(text)?.[1];
  return [language ?? [], indentUnit.of(own ?? usual)];
}
