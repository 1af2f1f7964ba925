/** A course site may put its suffix inside the ending, as in work.tar-1.gz. A lone .gz is a data file. */
export const isArchive = (path: string): boolean => /\.(zip|tgz|7z|rar|tar([- (\d)]*\.(gz|bz2|xz|zst))?)$/i.test(path);

const unopened: Record<string, string> = {
  '7z\xbc\xaf': '7z',
  'Rar!': 'rar',
  '\xfd7zX': 'xz',
  BZh9: 'bzip2',
  '(\xb5/\xfd': 'zstd',
};

/** Why an archive cannot be opened, going by its first bytes or else its name. */
export function refusalOfArchive(path: string, data: Uint8Array): string | undefined {
  const start = String.fromCharCode(...data.subarray(0, 4));
  const kind = unopened[start] ?? (start === 'PK\x03\x04' ? undefined : /\.(7z|rar|bz2|xz|zst)$/i.exec(path)?.[1]);
  return kind && `${path} is a ${kind} archive, which cannot be opened. Hand in a zip.`;
}
