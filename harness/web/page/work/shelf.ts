/**
 * One assignment's part of the browser's store. It is localStorage, since a write to that is done when the call
 * returns, so that neither a reload nor a crash of the tab can come between a key and its saving.
 */
type Store = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

export class Shelf {
  /** What the browser held when this tab last looked or wrote. */
  stored = new Map<string, string>();
  /** What the browser has refused. Undefined removes. */
  private readonly refused = new Map<string, string | undefined>();
  private isForbidden = false;

  /** A browser that forbids the store throws as soon as it is asked for it. */
  constructor(
    private readonly store: () => Store,
    private readonly prefix: string,
  ) {
    this.look();
  }

  get trouble(): 'forbidden' | 'full' | undefined {
    return this.isForbidden ? 'forbidden' : this.refused.size > 0 ? 'full' : undefined;
  }

  /** With what the browser refused, which lasts as long as the tab. */
  get all(): Map<string, string> {
    const all = new Map(this.stored);
    for (const [key, value] of this.refused) value === undefined ? all.delete(key) : all.set(key, value);
    return all;
  }

  isRefused(key: string): boolean {
    return this.refused.has(key);
  }

  /** Gives the keys that another tab has changed since. */
  look(): string[] {
    const [before, now] = [this.stored, new Map<string, string>()];
    try {
      const store = this.store();
      for (let index = 0; index < store.length; index++) {
        const key = store.key(index) ?? '';
        if (key.startsWith(this.prefix)) now.set(key.slice(this.prefix.length), store.getItem(key) ?? '');
      }
    } catch {
      this.isForbidden = true;
      return [];
    }
    this.stored = now;
    return [...new Set([...before.keys(), ...now.keys()])].filter((key) => before.get(key) !== now.get(key));
  }

  /** Also tries again what was refused before. Each key stands alone, so a large file does not keep out a small one. */
  put(changes: [string, string | undefined][]): void {
    for (const [key, value] of changes) this.refused.set(key, value);
    for (const [key, value] of [...this.refused].sort(([, a = ''], [, b = '']) => a.length - b.length)) {
      try {
        if (value === undefined) this.store().removeItem(this.prefix + key);
        else this.store().setItem(this.prefix + key, value);
      } catch {
        continue;
      }
      this.refused.delete(key);
      value === undefined ? this.stored.delete(key) : this.stored.set(key, value);
    }
  }
}
