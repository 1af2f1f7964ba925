import type { Language } from '../../core/model/language.js';
/** Any program at all. There is no hook, so its reads are watched from outside. */
export const command: Language = {
  title: 'any language',
  extensions: [],
  abilities: [],
  numberKinds: 2,
  words: { null: 'null', true: 'true', false: 'false' },
  emptyStatement: '',
  run: 'required',
  systemPackages: [],
  keepsNodeModules: true,
};
