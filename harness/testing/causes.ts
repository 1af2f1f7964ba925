/** The faulty functions of fixtures/causes. */
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packageFile } from '../host/system/package.js';

export interface Faulty {
  /** Null where no cause may be claimed. */
  cause: string | null;
  case: { call: string };
  code: string;
}

export const faultyIn = (language: string): Faulty[] =>
  parse(readFileSync(packageFile('fixtures', 'causes', `${language}.yaml`), 'utf8'));
