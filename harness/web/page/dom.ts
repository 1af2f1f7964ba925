import type { Markup } from '../../core/report/markup.js';

export const element = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

/** The only way in which HTML enters the page. In `Markup`, a student's text is text. */
export function show(id: string, content: Markup): void {
  element(id).innerHTML = content.text;
}
