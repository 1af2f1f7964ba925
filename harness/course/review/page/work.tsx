import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CaseView, Span, Spot, StudentLine, StudentView } from '../shapes.js';
import { useFetched } from './api.js';
import { Code } from './code.js';
import { dropForm, studentForms } from './forms.js';
import { useKeys, useReview } from './state.js';

const spanOf = (at: Spot | undefined): Span | undefined => at && { file: at.file, from: at.line, to: at.line };

/** What is known of a student beyond their line. Another's is never given while it is on its way. */
export function useDetails(id: string | undefined): {
  details?: StudentView | undefined;
  problem?: string | undefined;
} {
  const question = id === undefined ? undefined : { query: { id } };
  const { value, problem } = useFetched<StudentView>('student', question, useReview().view.revision);
  return { details: value?.id === id ? value : undefined, problem: problem?.message };
}

interface Props {
  student: StudentLine;
  details: StudentView | undefined;
  mistake?: string;
}

/** One student's code beside the dialogue of a case that failed: any case, or those that show one mistake. */
export function Work({ student, details, mistake }: Props): JSX.Element {
  const { view, propose } = useReview();
  const rank = ({ mistakes }: CaseView): number => (mistake ? mistakes.findIndex(({ id }) => id === mistake) : 0);
  const cases = (details?.cases ?? []).filter((item) => rank(item) >= 0).toSorted((a, b) => rank(a) - rank(b));
  const subject = `${student.id} ${mistake}`;
  const [picked, pick] = useState({ subject, index: 0 });
  const turned = picked.subject === subject ? picked.index : 0;
  const item = cases.at(turned % cases.length);
  const index = item ? cases.indexOf(item) : 0;
  const forms = studentForms(student, view);
  const turn = (by: number) => () => pick({ subject, index: turned + by });
  useKeys({ s: () => propose(forms.score), c: () => propose(forms.comment), ']': turn(1), '[': turn(-1) });
  const shown = useRef<HTMLDivElement>(null);
  useEffect(() => {
    for (const screen of shown.current?.querySelectorAll('.pair pre') ?? []) {
      const differing = screen.querySelector<HTMLElement>('.expected, .actual');
      screen.scrollTop = (differing?.offsetTop ?? screen.scrollHeight) - screen.clientHeight / 2;
    }
  }, [item?.html]);
  if (!details) return <p class="empty pane">Loading…</p>;
  return (
    <div class="panes">
      <Code
        owner={student.id}
        files={details.files}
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
          <p class="empty">
            {student.stepScores.some((score) => score !== null) ? 'No case failed.' : 'No case was run.'}
          </p>
        )}
      </section>
    </div>
  );
}
