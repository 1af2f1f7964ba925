import type { JSX } from 'preact';
import { plural } from '../../../core/support/text.js';
import type { CauseView } from '../shapes.js';
import { List } from './list.js';
import { beside, go, type Place, useKeys, useReview } from './state.js';
import { EachStudent } from './work.js';

const placeOf = ({ key }: CauseView): Place => ({ tab: 'causes', cause: key });

export function Causes(): JSX.Element {
  const { view, place, fits } = useReview();
  const causes = view.causes.filter(
    ({ key, words, students }) => key === place.cause || fits(words, students.join(' ')),
  );
  const current = causes.find(({ key }) => key === place.cause) ?? causes[0];
  const move = (by: number) => () => current && go(placeOf(beside(causes, current, by)));
  useKeys({ n: move(1), p: move(-1) });
  return (
    <>
      <List label="Causes" items={causes} current={current} placeOf={placeOf}>
        {({ words, students }) => (
          <>
            <b class="count">{students.length}</b>
            <span>
              {words}
              <progress value={students.length} max={view.students.length} />
            </span>
          </>
        )}
      </List>
      {current ? (
        <article>
          <div class="heading">
            <div>
              <h2>{current.words}</h2>
              <small>
                {plural(current.students.length, 'student')} of {view.students.length}
              </small>
            </div>
          </div>
          <EachStudent students={current.students} at={placeOf(current)} />
        </article>
      ) : (
        <p class="empty">{view.causes.length > 0 ? 'No cause fits the search.' : 'No cause was found.'}</p>
      )}
    </>
  );
}
