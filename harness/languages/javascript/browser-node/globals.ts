/** A new worker for each run would be slow, so what a run did to the global objects is undone instead. */
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { is } = Object;

const changeable = [
  ...[Object, Function, Array, String, Number, Boolean, Date, RegExp, Error, Map, Set, Promise, Intl.DateTimeFormat],
].flatMap((type): object[] => [type, type.prototype]);

/** Of the globals that begin with a small letter, those that Node has too, and the one by which rejections are heard. */
const shared = `globalThis undefined eval isNaN isFinite parseInt parseFloat escape unescape decodeURI encodeURI
  decodeURIComponent encodeURIComponent console setTimeout clearTimeout setInterval clearInterval queueMicrotask
  structuredClone atob btoa performance crypto fetch navigator onunhandledrejection`.split(/\s+/);

/** A variable such as `name` or `location` that was never declared must fail, as it does in Node. */
export function removeWorkerGlobals(): void {
  for (let holder = globalThis; holder !== Object.prototype; holder = Object.getPrototypeOf(holder))
    for (const key of Object.getOwnPropertyNames(holder))
      if (/^[a-z]/.test(key) && !shared.includes(key)) deleteProperty(holder, key);
}

/** Gives a function that puts back what the global objects hold at this moment. */
export function rememberGlobals(): () => void {
  const saved = [globalThis, Math, JSON, Atomics, AbortSignal, performance, ...changeable].map((holder) => {
    const keys = ownKeys(holder);
    const known: Record<PropertyKey, PropertyDescriptor> = Object.create(null);
    for (const key of keys) known[key] = getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
    return { holder, keys, known };
  });
  return () => {
    for (const { holder, keys, known } of saved) {
      for (const key of ownKeys(holder)) if (!(key in known)) deleteProperty(holder, key);
      for (const key of keys) {
        const [now, was] = [getOwnPropertyDescriptor(holder, key), known[key] as PropertyDescriptor];
        if (!now || !is(now.value, was.value) || now.get !== was.get) defineProperty(holder, key, was);
      }
    }
  };
}
