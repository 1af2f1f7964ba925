import { digest } from '../../host/system/cache.js';

/**
 * A name for each id that is safe in a path, and distinct also where the file system ignores case.
 * `known` are the names given before, which stay.
 */
export function folderNames(ids: string[], known = new Map<string, string>()): Map<string, string> {
  const taken = new Set([...known.values()].map((name) => name.toLowerCase()));
  const nameOf = (id: string): string => {
    const plain = [...id.replace(/[^\p{L}\p{M}\d ._@+-]|^[. ]|[. ]$/gu, '_')].slice(0, 60).join('');
    const name = plain === id && id && !taken.has(id.toLowerCase()) ? id : `${plain}-${digest(id).slice(0, 8)}`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(ids.map((id) => [id, known.get(id) ?? nameOf(id)]));
}
