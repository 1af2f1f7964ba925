import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PairLine, PairView } from '../shapes.js';
import { useFetched } from './api.js';
import { Code } from './code.js';
import { List, Stepper } from './list.js';
import { beside, go, type Place, useKeys, useReview } from './state.js';

const keyOf = ({ a, b }: PairLine): string => `${a}/${b}`;
const placeOf = (pair: PairLine): Place => ({ tab: 'similar', pair: keyOf(pair) });
const percentOf = ({ similarity }: PairLine): string => `${Math.round(100 * similarity)}%`;

export function Similar(): JSX.Element {
  const { view, place, fits } = useReview();
  const names = new Map(view.students.map(({ id, name }) => [id, name]));
  const pairs =
    view.pairs?.filter(
      (pair) => keyOf(pair) === place.pair || fits(pair.a, pair.b, names.get(pair.a), names.get(pair.b)),
    ) ?? [];
  const current = pairs.find((pair) => keyOf(pair) === place.pair) ?? pairs[0];
  const move = (by: number) => () => current && go(placeOf(beside(pairs, current, by)));
  useKeys({ n: move(1), p: move(-1) });
  return (
    <>
      <List label="Pairs" items={pairs} current={current} placeOf={placeOf}>
        {(pair) => (
          <>
            <b class="count">{percentOf(pair)}</b>
            <span>
              {pair.a} and {pair.b}
              <progress value={pair.similarity} />
            </span>
          </>
        )}
      </List>
      {current ? (
        <Pair key={keyOf(current)} pair={current} />
      ) : (
        <p class="empty">
          {view.pairs ? (
            'There is no pair to show.'
          ) : (
            <>
              To look for copies, run <code>stepgrade similar</code> on this folder.
            </>
          )}
        </p>
      )}
    </>
  );
}

function Pair({ pair }: { pair: PairLine }): JSX.Element {
  const { a, b } = pair;
  const { value, problem } = useFetched<PairView>('pair', { query: { a, b } }, useReview().view.revision);
  const [at, setAt] = useState(0);
  const matches = value?.matches ?? [];
  const move = (by: number): void => setAt(Math.max(0, Math.min(matches.length - 1, at + by)));
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    <article>
      <div class="heading">
        <div>
          <h2>
            {a} and {b}
          </h2>
          <small>Likeness is no proof of copying: short programs, and students taught alike, look alike.</small>
        </div>
        <p class="score">
          {percentOf(pair)} <small>alike</small>
        </p>
      </div>
      {problem && <p class="problem">{problem.message}</p>}
      {matches.length > 0 && (
        <div class="strip">
          Match <Stepper at={at} of={matches.length} move={move} />
        </div>
      )}
      {value && (
        <div class="panes">
          {(['a', 'b'] as const).map((side) => (
            <Code
              key={side}
              owner={pair[side]}
              files={value[side]}
              focus={matches[at]?.[side]}
              others={matches.map((match) => match[side])}
            />
          ))}
        </div>
      )}
    </article>
  );
}
