/** Calls `make` once for each key. An object must not change afterwards, and is not kept alive by this. */
export function remembered<K, V>(make: (key: K) => V): (key: K) => V {
  const [byObject, byValue] = [new WeakMap<object, V>(), new Map<unknown, V>()];
  return (key) => {
    const known = (typeof key === 'object' && key ? byObject : byValue) as Map<K, V>;
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as V;
  };
}
