import { execa } from 'execa';
import { packageFile } from '../host/system/package.js';

export const bin = packageFile('bin', 'stepgrade.js');

/** Runs the built command. A non-zero status is returned, not thrown. */
export async function stepgrade(
  args: string[],
  options: { cwd?: string; input?: string; env?: Record<string, string> } = {},
): Promise<{ status: number | undefined; stdout: string; stderr: string }> {
  const run = await execa(process.execPath, [bin, ...args], {
    input: '',
    ...options,
    reject: false,
    stripFinalNewline: false,
  });
  return { status: run.exitCode, stdout: run.stdout, stderr: run.stderr };
}
