import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { listOf, plural } from '../../../core/support/text.js';
import type { DifferencesView, DifferenceView, SearchState } from '../differences.js';
import { ask } from './api.js';
import { linkTo, useReview } from './state.js';

const pollMs = 500;

export function Differences(): JSX.Element {
  const [state, setState] = useState<SearchState>();
  const send = (name: string, body?: unknown): Promise<void> =>
    ask<SearchState>(name, { body }).then(setState, ({ message }: Error) =>
      setState((old) => ({ search: 0, ...old, stage: undefined, problem: message })),
    );
  useEffect(() => {
    if (state && !state.stage) return;
    const timer = setTimeout(() => send('differences'), state ? pollMs : 0);
    return () => clearTimeout(timer);
  }, [state]);
  const { search = 0, stage, problem, found, added } = state ?? {};
  return (
    <article class="wide scrolls differences">
      <div class="heading">
        <div>
          <h2>Where full marks may be wrong</h2>
          <small>
            Makes further inputs like your cases, and runs them in the sandbox on the work that has full marks in a
            step.
          </small>
        </div>
        <button
          type="button"
          class={found ? undefined : 'primary'}
          disabled={!state || Boolean(stage)}
          onClick={() => send('differences/search', {})}
        >
          {search > 0 ? 'Search again' : 'Search'}
        </button>
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {stage && (
        <label>
          {stage.title}…
          <progress value={stage.done} max={stage.total} />
        </label>
      )}
      {added && !stage && <Added {...added} />}
      {found && !stage && (
        <Found key={search} found={found} onAdd={(chosen) => send('differences/add', { search, chosen })} />
      )}
    </article>
  );
}

function Students({ ids }: { ids: string[] }): JSX.Element {
  return (
    <>
      {ids.map((id, index) => (
        <>
          {index > 0 && ', '}
          <a href={linkTo({ tab: 'students', student: id })}>{id}</a>
        </>
      ))}
    </>
  );
}

function Found({ found, onAdd }: { found: DifferencesView; onAdd(chosen: number[]): void }): JSX.Element {
  const { differences, searched, skipped, passedOver } = found;
  const { fits } = useReview();
  const [chosen, setChosen] = useState(
    differences.flatMap(({ standing }, index) => (standing === 'like' ? index : [])),
  );
  const toggle = (index: number) => (): void =>
    setChosen(chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index]);
  const losers = new Set(chosen.flatMap((index) => differences[index]?.students ?? []));
  const inputs = found.tried.reduce((sum, { like, edges }) => sum + like + edges, 0);
  return (
    <>
      <p>
        Tried {plural(inputs, 'input')} on the work of {plural(searched, 'student')}.
        {differences.length === 0 && ' None differs from the solution.'}
        {passedOver.length > 0 && ` No inputs were made from ${plural(passedOver.length, 'case')}.`}
        {skipped.map(({ id, reason }) => ` ${id} was left out: ${reason}`)}
      </p>
      {differences.map(
        (each, index) =>
          fits(each.given, ...each.students) && (
            <Input key={each.given} difference={each} isChosen={chosen.includes(index)} onToggle={toggle(index)} />
          ),
      )}
      {differences.length > 0 && (
        <div class="strip">
          <button type="button" class="primary" disabled={chosen.length === 0} onClick={() => onAdd(chosen)}>
            Add {plural(chosen.length, 'case')} and regrade
          </button>
          {plural(losers.size, 'student')} would lose full marks. The cases take a share of their step's points, so
          other scores can move too.
        </div>
      )}
    </>
  );
}

function Input(props: { difference: DifferenceView; isChosen: boolean; onToggle(): void }): JSX.Element {
  const { step, given, gives, standing, edges, students, of, answers } = props.difference;
  return (
    <section class="pane">
      <label>
        <input type="checkbox" checked={props.isChosen} onChange={props.onToggle} />{' '}
        <code>
          {given}
          {gives && ` → ${gives}`}
        </code>
      </label>
      <p>
        <b>
          {students.length} of {of}
        </b>{' '}
        {students.length > 1 ? 'differ' : 'differs'} in Step {step}.
      </p>
      {standing === 'disputed' && (
        <p class="notice">Most of the class differs here, so the handout or the solution may be at fault.</p>
      )}
      {edges.length > 0 && (
        <p class="notice">This goes beyond your examples: {listOf(edges.map(({ says }) => says))}.</p>
      )}
      {answers.map(({ answer, students: ids }) => (
        <p key={answer}>
          <code>{answer}</code>: <Students ids={ids} />
        </p>
      ))}
    </section>
  );
}

function Added({ files, command, moves }: NonNullable<SearchState['added']>): JSX.Element {
  return (
    <>
      <p role="status">
        The cases were added to {listOf(files)}.{' '}
        {moves ? (
          `The class was regraded, and ${plural(moves.length, 'score')} moved.`
        ) : (
          <>
            The class is not regraded yet. To do so, run <code>{command}</code> with the flags that you gave it before.
          </>
        )}
      </p>
      {moves?.map(({ id, from, to }) => (
        <span key={id}>
          <Students ids={[id]} />: {from ?? 'no score'} → {to ?? 'no score'}
        </span>
      ))}
    </>
  );
}
