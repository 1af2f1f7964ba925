import type { FindToolchain } from '../../host/process/toolchain.js';
import { nodeToolchain } from '../javascript/toolchain.js';
import { typescript } from './facts.js';

export const findTypeScript: FindToolchain = async () => nodeToolchain('typescript', typescript);
