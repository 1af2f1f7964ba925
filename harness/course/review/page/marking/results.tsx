import type { JSX } from 'preact';
import type { At, WorkView } from '../../marking/shapes.js';
import { linkTo } from '../state.js';
import { useMarking } from './context.js';

interface Props {
  student: string;
  automatic: WorkView['automatic'];
  onMove(to: At): void;
}

export function LineButton({ at, onMove }: { at: At | undefined; onMove(to: At): void }): JSX.Element | undefined {
  return (
    at && (
      <button type="button" class="quiet" onClick={() => onMove(at)}>
        line {at.line}
      </button>
    )
  );
}

/** What the cases found, so that the marker charges none of it again. */
export function Results({ student, automatic: { score, maxScore, problems }, onMove }: Props): JSX.Element | undefined {
  const { hidesNames } = useMarking().view;
  if (maxScore === 0 && problems.length === 0) return undefined;
  return (
    <section class="pane results" aria-label="Automatic results">
      <div class="bar">
        <h3>Automatic results</h3>
        {score !== null && (
          <span class={`total ${score < maxScore ? 'bad' : 'good'}`}>
            {score} <small>of {maxScore}</small>
          </span>
        )}
      </div>
      {problems.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
        <ul class="scrolls" tabIndex={0}>
          {problems.map(({ step, text, at }, index) => (
            <li key={index}>
              <b>Step {step}:</b> {text} <LineButton at={at} onMove={onMove} />
            </li>
          ))}
          {!hidesNames && (
            <li>
              <a href={linkTo({ tab: 'students', student })}>See the cases</a>
            </li>
          )}
        </ul>
      )}
    </section>
  );
}
