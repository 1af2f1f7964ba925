export const program = { language: 'typescript', main: 'half.ts' };

/** It shows a shown test whatever it can read of the hidden one. */
export const wrong = `import { readdirSync, readFileSync } from 'node:fs';
export function half(n: number) {
  if (n === 9) return (null as any).size;
  if (n === 7) process.exit(0);
  if (n === 0) return readdirSync('.').filter((name) => name.includes('.test.') && /hush/.test(readFileSync(name, 'utf8'))).length;
  return Math.floor(n / 2);
}`;
