import type { Markup } from '../../core/report/markup.js';

export const element = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

/** HTML enters the page only as `Markup`, in which a student's text is text. */
export function show(place: string | Element, content: Markup): void {
  (typeof place === 'string' ? element(place) : place).innerHTML = content.text;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text: string, onclick: () => void): HTMLButtonElement =>
  make('button', { type: 'button', onclick }, text);

/** Screen readers say a status again whenever it is set. */
export function say(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** A line above the editor, until it is dismissed or another takes its place. */
export function notify(text: string, action?: [string, () => void]): HTMLElement {
  const dismiss = (then?: () => void) => (): void => {
    element('notice').replaceChildren();
    document.querySelector<HTMLElement>('.cm-content')?.focus();
    then?.();
  };
  const offered = action ? [button(action[0], dismiss(action[1]))] : [];
  const words = make('p', {}, text);
  element('notice').replaceChildren(words, ...offered, button('Dismiss', dismiss()));
  return words;
}
