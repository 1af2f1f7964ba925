import type { Node } from 'acorn';
import { type Edit, edited } from '../../../host/syntax/edits.js';

/** What the inserted code calls. hook/portable/probes.cjs has its methods. */
export const probe = 'globalThis.__stepgrade';

interface OrderedEdit extends Edit {
  /** Among the edits at one place: what closes comes first, the innermost first; then what opens, the outermost first. */
  order: number;
}

/** Changes to a source. None adds or removes a line. */
export class Edits {
  private readonly edits: OrderedEdit[] = [];

  /** Of two that wrap the same node, the first is outside. */
  wrap({ start, end }: Node, before: string, after = ''): void {
    const size = end - start + 1 / (this.edits.length + 2);
    this.edits.push(
      { start, end: start, text: before, order: 1 / size },
      { start: end, end, text: after, order: -1 / size },
    );
  }

  /** Puts a statement between two others. */
  insert(offset: number, text: string): void {
    this.edits.push({ start: offset, end: offset, text, order: 0 });
  }

  replace({ start, end }: Node, text: string): void {
    this.edits.push({ start, end, text, order: 1 });
  }

  applyTo(source: string): string {
    const ordered = this.edits.toSorted((a, b) => a.order - b.order);
    return edited(source, ordered);
  }
}
