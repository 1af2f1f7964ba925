import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CaseView, Span, Spot, StudentLine, StudentView } from '../shapes.js';
import { useFetched } from './api.js';
import { Code } from './code.js';
import { dropForm, studentForms } from './forms.js';
import { Stepper } from './list.js';
import { beside, go, linkTo, type Place, useKeys, useReview } from './state.js';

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

/** Steps through the students who share the mistake or the cause of this place. */
export function EachStudent({ students, at }: { students: string[]; at: Place }): JSX.Element {
  const { view, place } = useReview();
  const id = students.find((other) => other === place.student) ?? students[0] ?? '';
  const student = view.students.find((line) => line.id === id);
  const { details, problem } = useDetails(id);
  const move = (by: number): void => go({ ...at, student: beside(students, id, by) });
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    <>
      <div class="strip">
        <Stepper at={students.indexOf(id)} of={students.length} move={move} />
        {student && (
          <>
            <a href={linkTo({ tab: 'students', student: student.id })}>{student.name || student.id}</a>
            <span class="total">
              {student.score ?? 'no score'} <small>of {student.maxScore}</small>
            </span>
          </>
        )}
      </div>
      {problem && <p class="problem">{problem}</p>}
      {student && <Work student={student} details={details} mistake={at.mistake} cause={at.cause} />}
    </>
  );
}

interface Props {
  student: StudentLine;
  details: StudentView | undefined;
  mistake?: string | undefined;
  cause?: string | undefined;
}

/** One student's code beside the dialogue of a case that failed: any case, or those that show one mistake or cause. */
export function Work({ student, details, mistake, cause }: Props): JSX.Element {
  const { view, propose } = useReview();
  const rank = ({ mistakes }: CaseView): number => (mistake ? mistakes.findIndex(({ id }) => id === mistake) : 0);
  const cases = (details?.cases ?? [])
    .filter((item) => rank(item) >= 0 && (!cause || item.causes.includes(cause)))
    .toSorted((a, b) => rank(a) - rank(b));
  const subject = `${student.id} ${mistake} ${cause}`;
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
            {item.edit && (
              <div class="small-edit">
                <small>
                  With this edit on line {item.edit.line}, all shown cases pass. The student is not shown it.
                </small>
                <del>{item.edit.before}</del>
                <ins>{item.edit.after}</ins>
              </div>
            )}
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
