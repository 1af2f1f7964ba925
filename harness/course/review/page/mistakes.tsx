import type { JSX } from 'preact';
import { listOf, plural } from '../../../core/support/text.js';
import type { EffectView, Line, MistakeView } from '../shapes.js';
import { useFetched } from './api.js';
import { movesInBrief } from './dialog.js';
import { settleForm, textOf, undoForm } from './forms.js';
import { List } from './list.js';
import { beside, go, type Place, useKeys, useReview } from './state.js';
import { EachStudent } from './work.js';

const labels = { wording: 'Wording', logic: 'Logic', fault: 'Breaks' };
const placeOf = ({ id }: MistakeView): Place => ({ mistake: id });
const stepsOf = ({ steps }: MistakeView): string =>
  `${steps.length > 1 ? 'steps' : 'step'} ${steps.length > 4 ? `${steps[0]} and ${steps.length - 1} more` : listOf(steps)}`;

const marked = (line: Line = []): (JSX.Element | string)[] =>
  line.map(({ text, marked: differs }, index) => (differs ? <mark key={index}>{text}</mark> : text));

export function Mistakes(): JSX.Element {
  const { view, place, fits } = useReview();
  const mistakes = view.mistakes.filter(
    ({ id, cause, example, wording, students }) =>
      id === place.mistake ||
      fits(cause, example, textOf(wording?.actual), textOf(wording?.expected), students.join(' ')),
  );
  const current = mistakes.find(({ id }) => id === place.mistake) ?? mistakes[0];
  const move = (by: number) => () => current && go(placeOf(beside(mistakes, current, by)));
  useKeys({ n: move(1), p: move(-1) });
  return (
    <>
      <List label="Mistakes" items={mistakes} current={current} placeOf={placeOf}>
        {(mistake) => (
          <>
            <b class="count">{mistake.students.length}</b>
            <span class={mistake.settledBy && !mistake.stillCosts ? 'settled' : undefined}>
              {textOf(mistake.wording?.actual).trim() ? <code>{marked(mistake.wording?.actual)}</code> : mistake.cause}
              {view.mistakes.some(({ id, cause }) => cause === mistake.cause && id !== mistake.id) &&
                mistake.example && <small>{mistake.example}</small>}
              <small>
                <i class={`tag ${mistake.settledBy && !mistake.stillCosts ? 'done' : mistake.aspect}`}>
                  {mistake.stillCosts ? 'Waived, still costs' : mistake.settledBy ? 'Settled' : labels[mistake.aspect]}
                </i>{' '}
                {stepsOf(mistake)}
              </small>
              <progress value={mistake.students.length} max={view.students.length} />
            </span>
          </>
        )}
      </List>
      {current ? (
        <Mistake mistake={current} />
      ) : (
        <p class="empty">{view.mistakes.length > 0 ? 'No mistake fits the search.' : 'Nobody has lost a point.'}</p>
      )}
    </>
  );
}

function Mistake({ mistake }: { mistake: MistakeView }): JSX.Element {
  const { view, propose } = useReview();
  const { students, wording, cause, settle } = mistake;
  const settling = view.decisions.find((decision) => decision.id === mistake.settledBy);
  const effect = useFetched<EffectView>('preview', settling ? undefined : { body: { make: settle } }, view.revision);
  const decide = (): void => propose(settling ? undoForm(settling) : settleForm(mistake));
  useKeys({ a: decide });
  return (
    <article>
      <div class="heading">
        <div>
          <h2>{cause}</h2>
          {mistake.example && <p class="about">{mistake.example}</p>}
          {wording && (
            <dl class="wording">
              <dt>Asked for</dt>
              <dd class="good">{marked(wording.expected)}</dd>
              <dt>Printed</dt>
              <dd class="bad">{marked(wording.actual)}</dd>
            </dl>
          )}
          <small>
            {plural(students.length, 'student')} of {view.students.length}, in {stepsOf(mistake)}
          </small>
        </div>
        <div class="settle">
          <button type="button" class={settling ? undefined : 'primary'} title="a" onClick={decide}>
            {settling ? 'Undo…' : wording ? 'Accept for everyone…' : 'Waive for everyone…'}
          </button>
          <small>
            {settling
              ? settling.text
              : effect.isCurrent && effect.value
                ? `Would move ${movesInBrief(effect.value)}`
                : '\u00a0'}
          </small>
        </div>
      </div>
      {mistake.stillCosts && <p class="notice">{mistake.stillCosts}</p>}
      <EachStudent students={students} at={placeOf(mistake)} />
    </article>
  );
}
