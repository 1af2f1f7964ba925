import type { Language } from '../../core/model/language.js';
import type { FindToolchain, Toolchain } from '../../host/process/toolchain.js';
import { installation } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';
import { discover } from './discover.js';
import { javascript } from './facts.js';
import { prepare } from './prepare.js';

const hook = packageFile('harness', 'languages', 'javascript', 'hook');

/** The Node that runs stepgrade. It tells TypeScript from JavaScript by each file's ending. */
export function nodeToolchain(id: string, language: Language): Toolchain {
  const toolchain: Toolchain = {
    version: process.version,
    mounts: [hook, ...installation(process.execPath)],
    startupMs: 400,
    ownMiB: 64,
    reservedMiB: 1024,
    prepare: (order, build) => prepare(order, build, hook, toolchain),
    discover: (files) => discover(files, id, language),
  };
  return toolchain;
}

export const findJavaScript: FindToolchain = async () => nodeToolchain('javascript', javascript);
