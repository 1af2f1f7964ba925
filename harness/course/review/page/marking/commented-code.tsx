import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { highlight } from '../../../../core/report/highlight.js';
import { groupBy } from '../../../../core/support/lists.js';
import type { At, WorkView } from '../../marking/shapes.js';
import { coloured } from '../code.js';
import { useKeys } from '../state.js';

interface Props {
  /** Absent while they are on their way. */
  files: WorkView['files'] | undefined;
  cursor: At;
  notes: { at: At | undefined; note: JSX.Element }[];
  isWriting: boolean;
  onMove(to: At): void;
  onComment(on: At): void;
  children: ComponentChildren;
}

const pageLines = 20;

/** A student's sources, with each comment under its line, and a cursor that says where the next one goes. */
export function CommentedCode({ files, cursor, notes, isWriting, onMove, onComment, children }: Props): JSX.Element {
  const file = files?.[cursor.file];
  const lines = useMemo(() => (file ? highlight(file.path, file.text).map(coloured) : []), [file?.path, file?.text]);
  const given = new Set(file?.starterLines);
  const notesAt = groupBy(
    notes.filter(({ at }) => !at || at.file === cursor.file),
    ({ at }) => at?.line ?? 0,
  );
  const under = (line: number): JSX.Element[] | undefined => notesAt.get(line)?.map(({ note }) => note);

  const scroller = useRef<HTMLDivElement>(null);
  /** So that a cursor which comes back after scrolling starts in sight. */
  const linesAbove = (): number => {
    const { top = 0 } = scroller.current?.getBoundingClientRect() ?? {};
    const rows = [...(scroller.current?.querySelectorAll('.source') ?? [])];
    return rows.filter((row) => row.getBoundingClientRect().top < top).length;
  };
  const move = (by: number) => () => {
    const line = Math.max(0, Math.min(files ? lines.length : Infinity, (cursor.line || linesAbove()) + by));
    if (line === 0) scroller.current?.scrollTo(0, 0);
    onMove({ ...cursor, line });
  };
  const turn = (by: number) => () => files?.[cursor.file + by] && onMove({ file: cursor.file + by, line: 0 });
  useKeys({
    ArrowDown: move(1),
    ArrowUp: move(-1),
    PageDown: move(pageLines),
    PageUp: move(-pageLines),
    '.': turn(1),
    ',': turn(-1),
  });

  const lastLine = useRef(0);
  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [cursor.file]);
  useLayoutEffect(() => {
    const isLeap = Math.abs(cursor.line - lastLine.current) >= pageLines && !isWriting;
    scroller.current?.querySelector('[aria-current]')?.scrollIntoView({ block: isLeap ? 'center' : 'nearest' });
    lastLine.current = cursor.line;
  }, [cursor.file, cursor.line, lines, isWriting]);

  const click = ({ target }: MouseEvent): void => {
    const line = Number((target as Element).closest('.source')?.parentElement?.dataset.line);
    // A drag selects text, to be copied.
    if (!line || getSelection()?.isCollapsed === false) return;
    onComment({ ...cursor, line });
  };
  return (
    <section class="pane code commented" aria-label="The code">
      <div class="bar">
        {files?.map(({ path }, index) => {
          const count = notes.filter(({ at }) => at?.file === index).length;
          return (
            <button
              key={index}
              type="button"
              aria-pressed={index === cursor.file}
              onClick={() => onMove({ file: index, line: 0 })}
            >
              {path} {files.length > 1 && count > 0 && <small>{count}</small>}
            </button>
          );
        })}
        <small>{given.size > 0 && 'The starter’s lines are grey.'}</small>
        <button type="button" onClick={() => onComment(cursor)}>
          Comment <span aria-live="polite">{cursor.line > 0 && `on line ${cursor.line} `}</span>
          <kbd>c</kbd>
        </button>
      </div>
      {/* biome-ignore lint/a11y: it scrolls, so it takes the focus; and the page's keys do what a click does. */}
      <div class="scrolls" ref={scroller} tabIndex={0} role="group" aria-label="Lines" onClick={click}>
        {under(0)}
        {file ? (
          <ol class="code-view">
            {lines.map((pieces, index) => (
              <li
                key={index}
                data-line={index + 1}
                class={given.has(index + 1) ? 'given' : undefined}
                aria-current={index + 1 === cursor.line || undefined}
              >
                <div class="source">{pieces}</div>
                {under(index + 1)}
              </li>
            ))}
          </ol>
        ) : (
          <p class="empty">{files ? 'There is no code to show.' : 'Loading…'}</p>
        )}
      </div>
      {children}
    </section>
  );
}
