/** Makes JavaScript of TypeScript, line for line. Types are removed, and not checked. */
import { transform } from 'sucrase';

const options = { disableESTransforms: true, preserveDynamicImport: true, injectCreateRequireForImportRequire: false };

export function withoutTypes(text: string): string | { message: string; line: number } {
  try {
    return transform(text, { ...options, transforms: ['typescript'] }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    return { message: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line ?? 1 };
  }
}

/** Turns `import` and `export` into `require` and `exports`, as the compiler does for a CommonJS project. Jest needs its mocks first. */
export const asCommonJs = (code: string, isForJest = false): string =>
  transform(
    code,
    isForJest
      ? { ...options, preserveDynamicImport: false, transforms: ['imports', 'jest'] }
      : { ...options, transforms: ['imports'] },
  ).code;
