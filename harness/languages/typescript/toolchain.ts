import type { FindToolchain } from '../../host/process/toolchain.js';
import { findJavaScript } from '../javascript/toolchain.js';
export const findTypeScript: FindToolchain = (options, program) => findJavaScript(options, program);
