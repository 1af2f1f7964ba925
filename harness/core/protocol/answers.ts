import { toBase64 } from '@exodus/bytes/base64.js';
import type { Fault, Input } from '../model/recording.js';

/** The line that answers a hook's `read`. With no input, it tells the hook to end its process. */
export function answerLine(token: string, input: Input | undefined): string {
  if (!input) return token;
  return 'line' in input ? input.line : `${token}${'end' in input ? 'E' : 'I'}`;
}

export const pipedLine = (token: string, piped: Uint8Array): string => `${token}B${toBase64(piped)}`;

/** How a run ends when the reference cannot make a call in place of the student's function. */
export const refusedStandIn = (name: string): Fault => ({
  kind: 'crash',
  error: 'TypeError',
  message: `${name} was called with arguments that it cannot take`,
  frames: [],
});
