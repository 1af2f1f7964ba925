import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CaseView, Span, Spot, StudentView } from '../shapes.js';
import { Code } from './code.js';
import { dropForm, studentForms } from './forms.js';
import { useKeys, useReview } from './state.js';

const spanOf = (at: Spot | undefined): Span | undefined => at && { file: at.file, from: at.line, to: at.line };

/** One student's code beside the dialogue of a case that failed: any case, or those that show one mistake. */
export function Work({ student, mistake }: { student: StudentView; mistake?: string }): JSX.Element {
  const { propose } = useReview();
  const rank = ({ mistakes }: CaseView): number => (mistake ? mistakes.findIndex(({ id }) => id === mistake) : 0);
  const cases = student.cases.filter((item) => rank(item) >= 0).toSorted((a, b) => rank(a) - rank(b));
  const subject = `${student.id} ${mistake}`;
  const [picked, pick] = useState({ subject, index: 0 });
  const index = picked.subject === subject ? Math.min(picked.index, cases.length - 1) : 0;
  const item = cases[index];
  const forms = studentForms(student);
  const turn = (by: number) => () => pick({ subject, index: (index + by + cases.length) % (cases.length || 1) });
  useKeys({ s: () => propose(forms.score), c: () => propose(forms.comment), ']': turn(1), '[': turn(-1) });
  const shown = useRef<HTMLDivElement>(null);
  useEffect(() => {
    for (const screen of shown.current?.querySelectorAll('.pair pre') ?? []) {
      const differing = screen.querySelector<HTMLElement>('.expected, .actual');
      screen.scrollTop = (differing?.offsetTop ?? screen.scrollHeight) - screen.clientHeight / 2;
    }
  }, [item?.html]);
  return (
    <div class="panes">
      <Code
        owner={student.id}
        files={student.files}
        focus={item && spanOf(item.mistakes[rank(item)]?.at)}
        others={cases.flatMap((other) => spanOf(other.mistakes[rank(other)]?.at) ?? [])}
      />
      <section class="pane dialogue" aria-label="The dialogue">
        {item ? (
          <>
            <div class="bar">
              <select
                aria-label="Case"
                value={index}
                onChange={({ currentTarget }) => pick({ subject, index: Number(currentTarget.value) })}
              >
                {cases.map(({ step, name, hidden, isSettled }, at) => (
                  <option key={at} value={at}>
                    {`${at + 1} of ${cases.length} · Step ${step}: ${name}${hidden ? ' (hidden)' : ''}${isSettled ? ' (settled)' : ''}`}
                  </option>
                ))}
              </select>
              <button type="button" onClick={() => propose(dropForm(item))}>
                Drop case…
              </button>
            </div>
            <div class="scrolls case" ref={shown} dangerouslySetInnerHTML={{ __html: item.html }} />
          </>
        ) : (
          <p class="empty">{student.steps.length > 0 ? 'No case failed.' : 'No case was run.'}</p>
        )}
      </section>
    </div>
  );
}
