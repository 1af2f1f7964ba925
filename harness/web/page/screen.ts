/** What a program prints while it is played, in its colours. */
import Anser from 'anser';
import { inert } from '../../core/support/text.js';
import { element, make } from './dom.js';

const mostShown = 20_000;

function spanOf(entry: Anser.AnserJsonEntry): Node {
  const span = make(
    'span',
    { className: entry.decorations.map((name) => `ansi-${name}`).join(' ') },
    inert(entry.content.replaceAll('\r', '')),
  );
  // The sixteen named colours are the page's own, which can be read on its screen.
  const colourOf = (name: string | null, exact: string | null): string =>
    exact ? `rgb(${exact})` : name ? `var(--${name}, ${paletteColour(name)})` : '';
  span.style.color = colourOf(entry.fg, entry.fg_truecolor);
  span.style.backgroundColor = colourOf(entry.bg, entry.bg_truecolor);
  if (entry.bg && !entry.fg) span.style.color = 'var(--screen)';
  return span;
}

function paletteColour(name: string): string {
  const index = /^ansi-palette-(\d+)$/.exec(name)?.[1];
  return index ? `rgb(${Anser.ansiToJson(`\x1b[38;5;${index}m `).at(-1)?.fg})` : 'inherit';
}

export class Screen {
  /** It remembers the colour from one piece to the next. */
  private readonly anser = new Anser();
  private readonly pre = element('screen');
  private carried: Partial<Anser.AnserJsonEntry> = {};

  constructor() {
    this.pre.replaceChildren();
  }

  print(text: string): void {
    const cut = text.length > mostShown ? `\n… and ${text.length - mostShown} more characters\n` : '';
    const [first, ...others] = this.anser.ansiToJson(text.slice(0, mostShown) + cut, { use_classes: true });
    const entries = [{ ...first, ...this.carried, content: first?.content ?? '' } as Anser.AnserJsonEntry, ...others];
    this.carried = entries.at(-1) ?? {};
    this.append(...entries.filter(({ content }) => content).map(spanOf));
  }

  showTyped(line: string): void {
    this.append(make('kbd', {}, line || ' '), '\n');
  }

  private append(...nodes: (Node | string)[]): void {
    this.pre.append(...nodes);
    this.pre.scrollTop = this.pre.scrollHeight;
  }
}
