import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { listOf } from '../../../../core/support/text.js';
import type { MarkersView, RubricView, Shares } from '../../marking/shapes.js';
import { ask, useFetched } from '../api.js';
import { linkTo } from '../state.js';
import { flagsOf, placeOf, useMarking } from './context.js';
import { itemsInWords, rounded, signed } from './points.js';

const linksTo = (students: string[], step?: string): JSX.Element[] =>
  students.map((id) => (
    <a key={id} href={linkTo(placeOf(id, step))}>
      {id}
    </a>
  ));

/** How far marking has come, and whether the markers mark alike. */
export function Markers(): JSX.Element {
  const { view, desk } = useMarking();
  const { value, problem } = useFetched<MarkersView>('markers', {}, view.revision);
  if (!value) return <p class={problem ? 'problem' : 'empty'}>{problem?.message ?? 'Loading…'}</p>;
  const { markers, unequal, shares } = value;
  const flags = [...new Set(view.works.flatMap(flagsOf))];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <article class="wide markers scrolls" tabIndex={0}>
      <section class="card">
        <h2>
          {view.works.filter((line) => desk.unmarked(line).length === 0).length} of {view.works.length} students are
          marked
        </h2>
        <table>
          <tbody>
            {markers
              .filter(({ share }) => share > 0)
              .map(({ name, share, left }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td class="meter">
                    <progress aria-label={name} value={share - left} max={share} />
                  </td>
                  <td>
                    {share - left} of {share} marked
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
        {!view.hidesNames && <SharesForm shares={shares} />}
        {view.hidesNames && !shares && <small>The class is not shared out.</small>}
      </section>
      {view.steps.map((step, index) => (
        <Uses
          key={step.id}
          step={step}
          markers={markers.flatMap(({ name, steps }) => (steps[index]?.count ? { name, ...steps[index] } : []))}
        />
      ))}
      <section class="card">
        <h2>To look at</h2>
        {flags.map((flag) => (
          <div key={flag} class="finding">
            <h3>{flag}</h3>
            <p>{linksTo(view.works.flatMap((line) => (flagsOf(line).includes(flag) ? line.id : [])))}</p>
          </div>
        ))}
        {unequal.map(({ step, name, sides }, index) => {
          const rubric = view.steps.find(({ id }) => id === step);
          return (
            <div key={index} class="finding">
              <h3>
                Unequal marks on the same code{name && ` in ${name}`} <small>{rubric?.title}</small>
              </h3>
              {sides.map(({ students, by, items }, side) => (
                <p key={side}>
                  {rubric && items.length > 0 ? `With ${itemsInWords(rubric, items)}` : 'Without'}, by {listOf(by)}:{' '}
                  {linksTo(students, step)}
                </p>
              ))}
            </div>
          );
        })}
        {flags.length + unequal.length === 0 && (
          <small>No student has new work or two marks, and equal code has equal marks.</small>
        )}
      </section>
    </article>
  );
}

type Use = { name: string } & MarkersView['markers'][number]['steps'][number];

function Uses({ step, markers }: { step: RubricView; markers: Use[] }): JSX.Element {
  const row = (title: string, cell: (marker: Use) => JSX.Element | string | number): JSX.Element => (
    <tr key={title}>
      <th scope="row">{title}</th>
      {markers.map((marker) => (
        <td key={marker.name}>{cell(marker)}</td>
      ))}
    </tr>
  );
  return (
    <section class="card">
      <h2>{step.title}</h2>
      {markers.length > 0 ? (
        <table class="uses">
          <thead>
            <tr>
              <td />
              {markers.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {row('Students marked', ({ count }) => count)}
            {row(`Mean, of ${step.points}`, ({ mean }) => (
              <b>{rounded(mean ?? 0)}</b>
            ))}
            {step.items.map(({ text, points }, index) =>
              row(`${text} (${signed(points)})`, ({ count, uses }) => (
                <>
                  {Math.round((100 * (uses[index] ?? 0)) / count)}% <small>({uses[index] ?? 0})</small>
                  <progress aria-hidden value={uses[index] ?? 0} max={count} />
                </>
              )),
            )}
          </tbody>
        </table>
      ) : (
        <small>Nobody is marked yet.</small>
      )}
    </section>
  );
}

function SharesForm({ shares }: { shares: Shares | undefined }): JSX.Element {
  const [news, setNews] = useState('');
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const markers = String(fields.get('markers'))
      .split(',')
      .flatMap((name) => name.trim() || []);
    setNews('Saving…');
    await ask('shares', { body: { markers, hideNames: fields.has('hide') } satisfies Shares }).then(
      () =>
        setNews(
          markers.length > 0
            ? 'Saved. Each marker runs “stepgrade review DIR --as NAME”.'
            : 'Saved. The class is not shared out.',
        ),
      ({ message }: Error) => setNews(`Not saved. ${message}`),
    );
  };
  return (
    <form class="strip typing" onSubmit={submit}>
      <label>
        Markers{' '}
        <input
          name="markers"
          size={36}
          placeholder="ta-1, ta-2, ta-3"
          defaultValue={shares?.markers.join(', ')}
          autocomplete="off"
        />
      </label>
      <label>
        <input name="hide" type="checkbox" defaultChecked={shares?.hideNames} /> Hide students’ names from them
      </label>
      <button type="submit">Share out the class</button>
      <small aria-live="polite">{news}</small>
    </form>
  );
}
