/** The files that are packed into the page, each gzipped. */
import { fromBase64 } from '@exodus/bytes/base64.js';

/** The editor starts while the browser still reads the large parts. */
export const wholePage = new Promise<unknown>((resolve) =>
  document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : resolve(undefined),
);

/** Those that the browser has read, whose names begin so. */
export const gzippedParts = (start: string): [string, Uint8Array][] =>
  [...document.querySelectorAll<HTMLElement>(`script[data-part^="${start}"]`)].map((part) => [
    part.dataset.part?.slice(start.length) ?? '',
    fromBase64(part.textContent ?? ''),
  ]);

export async function readPart(name: string): Promise<Uint8Array> {
  const [[, gzipped] = []] = gzippedParts(name);
  if (!gzipped) throw new Error(`The page is cut short before ${name}.`);
  const stream = new Blob([gzipped as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
