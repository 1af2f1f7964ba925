import { bytesToHex } from '@noble/hashes/utils.js';

export interface Decoded {
  text: string;
  /** How it was saved, when that was not plain UTF-8. */
  encoding?: 'UTF-8 with a byte-order mark' | 'UTF-16' | 'Windows-1252';
}

/** Windows-1252 from 0x80 to 0x9f. Some versions of Node decode these as Latin-1. */
export const windows1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Reads text as editors and spreadsheets save it. */
export function decode(data: Uint8Array): Decoded {
  const mark = bytesToHex(data.subarray(0, 2));
  const bare = (zero: number): boolean =>
    data.length > 3 && [0, 2].every((at) => !data[at + zero] && data[at + 1 - zero]);
  if (mark === 'fffe' || bare(1)) return { text: new TextDecoder('utf-16le').decode(data), encoding: 'UTF-16' };
  if (mark === 'feff' || bare(0)) return { text: new TextDecoder('utf-16be').decode(data), encoding: 'UTF-16' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(data);
    return bytesToHex(data.subarray(0, 3)) === 'efbbbf' ? { text, encoding: 'UTF-8 with a byte-order mark' } : { text };
  } catch {
    const text = new TextDecoder('latin1')
      .decode(data)
      .replace(/[\x80-\x9f]/g, (char) => windows1252.charAt(char.charCodeAt(0) - 0x80));
    return { text, encoding: 'Windows-1252' };
  }
}
