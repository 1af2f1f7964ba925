import type { ComponentChildren, JSX } from 'preact';
import { linkTo, type Place, useInSight } from './state.js';

interface Props<T> {
  label: string;
  items: T[];
  current: T | undefined;
  placeOf(item: T): Place;
  children(item: T): ComponentChildren;
}

/** The column at the left, from which one thing is chosen. */
export function List<T>({ label, items, current, placeOf, children }: Props<T>): JSX.Element {
  const holder = useInSight<HTMLElement>('[aria-current]', current && linkTo(placeOf(current)));
  return (
    <nav class="list scrolls" aria-label={label} ref={holder}>
      {items.map((item) => (
        <a key={linkTo(placeOf(item))} href={linkTo(placeOf(item))} aria-current={item === current || undefined}>
          {children(item)}
        </a>
      ))}
      {items.length === 0 && <p class="empty">Nothing here.</p>}
    </nav>
  );
}

export function Stepper({ at, of, move }: { at: number; of: number; move(by: number): void }): JSX.Element {
  return (
    <span class="stepper">
      <button type="button" aria-label="Previous" title="k" disabled={at === 0} onClick={() => move(-1)}>
        ‹
      </button>
      {at + 1} of {of}
      <button type="button" aria-label="Next" title="j" disabled={at === of - 1} onClick={() => move(1)}>
        ›
      </button>
    </span>
  );
}
