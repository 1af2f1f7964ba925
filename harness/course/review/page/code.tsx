import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { highlight, type Piece } from '../../../core/report/highlight.js';
import type { SourceView, Span } from '../shapes.js';
import { useInSight } from './state.js';

interface Props {
  owner: string;
  files: SourceView[];
  /** The lines to bring into sight. */
  focus?: Span | undefined;
  /** Lines that are marked more faintly. */
  others?: Span[];
}

export const coloured = (pieces: Piece[]): (JSX.Element | string)[] =>
  pieces.map((piece, at) =>
    piece.class ? (
      <span key={at} class={piece.class}>
        {piece.text}
      </span>
    ) : (
      piece.text
    ),
  );

/** A student's sources, opened at the lines in question. */
export function Code({ owner, files, focus, others = [] }: Props): JSX.Element {
  const subject = JSON.stringify([owner, focus]);
  const [picked, pick] = useState({ subject, path: '' });
  const wanted = (picked.subject === subject && picked.path) || focus?.file;
  const file = files.find(({ path }) => path === wanted) ?? files[0];
  const lines = useMemo(() => (file ? highlight(file.path, file.text) : []), [file?.path, file?.text]);
  const holder = useInSight<HTMLElement>('.marked', `${subject}${file?.path}${file?.text.length}`, 'center');
  const holds = (line: number) => (span: Span | undefined) =>
    span?.file === file?.path && span && span.from <= line && line <= span.to;
  const classOf = (line: number): string | undefined =>
    holds(line)(focus) ? 'marked' : others.some(holds(line)) ? 'also' : undefined;
  return (
    <section class="pane code" ref={holder} aria-label={`The code of ${owner}`}>
      <div class="bar">
        <b>{owner}</b>
        {files.map(({ path }) => (
          <button key={path} type="button" aria-pressed={path === file?.path} onClick={() => pick({ subject, path })}>
            {path}
          </button>
        ))}
      </div>
      {file ? (
        <ol class="scrolls code-view">
          {lines.map((pieces, index) => (
            <li key={index} data-line={index + 1} class={classOf(index + 1)}>
              {coloured(pieces)}
            </li>
          ))}
        </ol>
      ) : (
        <p class="empty">There is no code to show.</p>
      )}
    </section>
  );
}
