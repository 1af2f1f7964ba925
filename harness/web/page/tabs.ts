/** Rows of tabs, in which the arrow keys move. */
import { element } from './dom.js';

const tabsIn = (row: HTMLElement): HTMLElement[] => [...row.querySelectorAll<HTMLElement>('[role=tab]')];

export function selectTab(row: HTMLElement, chosen: HTMLElement | undefined): void {
  for (const tab of tabsIn(row))
    Object.assign(tab, { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
}

export function moveByKeys(row: HTMLElement): void {
  row.onkeydown = (event) => {
    const tabs = tabsIn(row);
    const at = tabs.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(to)?.focus();
    tabs.at(to)?.click();
  };
}

type Pane = 'handout' | 'results' | 'player';

/** Shows one of the panes beside the editor. */
export function showPane(name: Pane): void {
  selectTab(element('panes'), element(`${name}-tab`));
  for (const { id } of tabsIn(element('panes'))) element(id.replace('-tab', '')).hidden = id !== `${name}-tab`;
}

export function connectPanes(): void {
  moveByKeys(element('panes'));
  for (const tab of tabsIn(element('panes'))) tab.onclick = () => showPane(tab.id.replace('-tab', '') as Pane);
}
