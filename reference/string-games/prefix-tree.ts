export class PrefixTree {
  private readonly branches = new Map<string, PrefixTree>();
  private endsWord = false;

  constructor(words: string[] = []) {
    for (const word of words) this.add(word);
  }

  has(word: string): boolean {
    return this.below(word)?.endsWord ?? false;
  }

  /** A word does not end the search, since longer ones may extend it. */
  startingWith(prefix: string): string[] {
    return this.below(prefix)?.all(prefix) ?? [];
  }

  private add(word: string): void {
    let node: PrefixTree = this;
    for (const letter of word) {
      if (!node.branches.has(letter)) node.branches.set(letter, new PrefixTree());
      node = node.branches.get(letter) as PrefixTree;
    }
    node.endsWord = true;
  }

  private below(prefix: string): PrefixTree | undefined {
    return [...prefix].reduce<PrefixTree | undefined>((node, letter) => node?.branches.get(letter), this);
  }

  private all(prefix: string): string[] {
    return [
      ...(this.endsWord ? [prefix] : []),
      ...[...this.branches].flatMap(([letter, node]) => node.all(prefix + letter)),
    ];
  }
}
