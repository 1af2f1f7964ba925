import type { JSX } from 'preact';
import type { StudentLine } from '../shapes.js';
import { attemptForm, studentForms } from './forms.js';
import { List, Stepper } from './list.js';
import { beside, go, type Place, useKeys, useReview } from './state.js';
import { useDetails, Work } from './work.js';

const placeOf = ({ id }: StudentLine): Place => ({ tab: 'students', student: id });

function tagsOf({ status, isLate, isAdjusted, flags }: StudentLine): string[] {
  const tags = [
    status !== 'graded' && status,
    isLate && 'late',
    isAdjusted && 'adjusted',
    flags.length > 0 && 'flagged',
  ];
  return tags.filter((tag) => tag !== false);
}

export function Students(): JSX.Element {
  const { view, place, fits } = useReview();
  const students = view.students.filter(
    (line) => line.id === place.student || fits(line.id, line.name, ...tagsOf(line)),
  );
  const current = students.find(({ id }) => id === place.student) ?? students[0];
  const move = (by: number): void => current && go(placeOf(beside(students, current, by)));
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    <>
      <List label="Students" items={students} current={current} placeOf={placeOf}>
        {(line) => (
          <>
            <b class="count">{line.score ?? '–'}</b>
            <span>
              {line.name || line.id}
              <small>
                {line.name !== line.id && `${line.id} `}
                {tagsOf(line).map((tag) => (
                  <i key={tag} class={`tag ${tag}`}>
                    {tag}
                  </i>
                ))}
              </small>
            </span>
          </>
        )}
      </List>
      <article>
        {current && (
          <Student
            student={current}
            stepper={<Stepper at={students.indexOf(current)} of={students.length} move={move} />}
          />
        )}
      </article>
    </>
  );
}

function Student({ student, stepper }: { student: StudentLine; stepper: JSX.Element }): JSX.Element {
  const { view, propose } = useReview();
  const { id, name, score, maxScore, status, stepScores, flags } = student;
  const { details, problem } = useDetails(id);
  const { attempts = [], remarks = [], told = [] } = details ?? {};
  const steps = view.steps.flatMap((step, index) => {
    const scored = stepScores[index] ?? null;
    return scored === null ? [] : [{ ...step, score: scored }];
  });
  return (
    <>
      <div class="heading">
        <div>
          <h2>
            {name || id} <small>{name !== id && id}</small>
          </h2>
          <p class="chips">
            {steps.map((step) => (
              <span key={step.id} title={step.title} class={step.score < step.points ? 'bad' : undefined}>
                <b>{step.id}</b> {step.score}/{step.points}
              </span>
            ))}
          </p>
        </div>
        <p class="score">
          {score ?? status} <small>{score !== null && `of ${maxScore}`}</small>
        </p>
      </div>
      {flags.map((flag) => (
        <p key={flag} class="notice">
          {flag}
        </p>
      ))}
      {remarks.length + told.length > 0 && (
        <ul class="told scrolls">
          {[...remarks, ...told].map((text, index) => (
            <li key={index}>{text}</li>
          ))}
        </ul>
      )}
      <div class="strip">
        {stepper}
        {Object.values(studentForms(student, view)).map((form) => (
          <button key={form.title} type="button" onClick={() => propose(form)}>
            {form.title}…
          </button>
        ))}
      </div>
      {attempts.length > 1 && (
        <div class="strip">
          {attempts.map(({ time, score: scored, counts }, index) => (
            <button key={index} type="button" aria-pressed={counts} onClick={() => propose(attemptForm(id, index + 1))}>
              Attempt {index + 1}: {scored ?? 'no score'}{' '}
              <small>before decisions{time && `, ${new Date(time).toLocaleString()}`}</small>
            </button>
          ))}
        </div>
      )}
      {problem && <p class="problem">{problem}</p>}
      <Work student={student} details={details} />
    </>
  );
}
