/** Calls `make` once for each object, which must not change afterwards. */
export function remembered<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => known.get(key) ?? (known.set(key, make(key)).get(key) as V);
}
