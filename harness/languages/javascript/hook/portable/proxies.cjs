// Looking into a proxy runs the program's code, and the language has no way to tell one. So each is noted as it is made.
const proxies = new WeakSet();

function noteProxies() {
  const { revocable } = Proxy;
  const noted = (proxy) => proxies.add(proxy) && proxy;
  globalThis.Proxy = new Proxy(Proxy, {
    construct: (target, args) => noted(new target(...args)),
    get: (target, key) => (key === 'revocable' ? notedRevocable : target[key]),
  });
  function notedRevocable(...args) {
    const made = revocable(...args);
    noted(made.proxy);
    return made;
  }
}

/** @param {unknown} value */
const isProxy = (value) => proxies.has(value);

module.exports = { noteProxies, isProxy };
