import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { WorkLine } from '../../marking/shapes.js';
import { List, Stepper } from '../list.js';
import { beside, go, type Place, useKeys, useReview } from '../state.js';
import { flagsOf, placeOf, useMarking } from './context.js';
import { rounded, scoreOf } from './points.js';
import { Work } from './work.js';

/** The students to mark, and the way from one to the next. */
export function Marking(): JSX.Element {
  const { place, fits } = useReview();
  const { view, desk } = useMarking();
  const isMine = ({ share }: WorkLine): boolean => share === view.marker;
  const hasShare = view.works.some(isMine);
  const [showsAll, setShowsAll] = useState(false);
  const { unmarked } = desk;
  const flagged = (line: WorkLine): string[] =>
    desk.steps.flatMap(({ id }, index) => (line.steps[index]?.flags.length ? id : []));
  const isUnmarked = (line: WorkLine): boolean => unmarked(line).length > 0;
  const share = hasShare && !showsAll ? view.works.filter(isMine) : view.works;
  const found = new Set(
    share.filter((line) =>
      fits(line.id, line.name, line.alias, line.share, ...flagsOf(line), isUnmarked(line) ? 'unmarked' : undefined),
    ),
  );
  const lines = view.works.filter((line) => found.has(line) || line.id === place.student);
  const current = lines.find(({ id }) => id === place.student) ?? lines.find(isUnmarked) ?? lines[0];
  const firstStep = (line: WorkLine): string | undefined => unmarked(line)[0] ?? flagged(line)[0];
  const step = desk.steps.find(({ id }) => id === (place.step ?? (current && firstStep(current)))) ?? desk.steps[0];
  // Once chosen, neither changes because a mark is made, here or by someone else.
  useLayoutEffect(() => {
    if (current && (place.student !== current.id || place.step !== step?.id))
      go(placeOf(current.id, step?.id), 'replaceState');
  });

  const at = current ? lines.indexOf(current) : 0;
  const onwards = [...lines.slice(at + 1), ...lines.slice(0, at + 1)];
  /** The first of the wanted steps after the one shown, going round the list. */
  const nextOf = (wanted: (line: WorkLine) => string[]): Place | undefined => {
    if (!current || !step) return undefined;
    const later = desk.steps.slice(desk.steps.indexOf(step) + 1).find(({ id }) => wanted(current).includes(id));
    if (later) return placeOf(current.id, later.id);
    const line = onwards.find((other) => wanted(other).length > 0);
    return line && placeOf(line.id, wanted(line)[0]);
  };
  const [nextUnmarked, nextFlagged] = [nextOf(unmarked), nextOf(flagged)];
  const move = (by: number): void => {
    const line = current && beside(lines, current, by);
    if (line) go(placeOf(line.id, firstStep(line) ?? step?.id));
  };
  const turn = (by: number) => () =>
    current && step && go(placeOf(current.id, beside(desk.steps, step, by).id), 'replaceState');
  useKeys({
    ...{ j: () => move(1), k: () => move(-1), ']': turn(1), '[': turn(-1) },
    n: nextUnmarked && (() => go(nextUnmarked)),
    f: nextFlagged && (() => go(nextFlagged)),
  });

  const wanted = [...new Set([current, onwards.find(isUnmarked), onwards[0]].flatMap((line) => line?.id ?? []))];
  useEffect(() => {
    for (const id of wanted) void desk.works.fetch(id);
  }, [JSON.stringify(wanted), view.revision]);

  const done = share.length - share.filter(isUnmarked).length;
  return (
    <>
      <div class="queue">
        <div class="tally">
          <span>
            <b>
              {done} of {share.length}
            </b>{' '}
            marked
          </span>
          {hasShare && (
            <button type="button" aria-pressed={!showsAll} onClick={() => setShowsAll(!showsAll)}>
              My share
            </button>
          )}
          <progress aria-label="Marked" value={done} max={share.length} />
        </div>
        <List label="Students to mark" items={lines} current={current} placeOf={({ id }) => placeOf(id)}>
          {(line) => <Line line={line} />}
        </List>
      </div>
      {current && step ? (
        <Work line={current} step={step}>
          <Stepper at={at} of={lines.length} move={move} />
          {nextUnmarked ? (
            <button type="button" class="primary" onClick={() => go(nextUnmarked)}>
              Next unmarked <kbd>n</kbd>
            </button>
          ) : (
            <b class="good">✓ All {lines.length < view.works.length && 'these '}are marked</b>
          )}
        </Work>
      ) : (
        <p class="empty">{view.works.length > 0 ? 'No student fits the search.' : 'There is no work to mark.'}</p>
      )}
    </>
  );
}

function Line({ line }: { line: WorkLine }): JSX.Element {
  const { desk } = useMarking();
  const { id, name } = line;
  const flags = flagsOf(line);
  const scores = desk.steps.flatMap((step) => {
    const mark = desk.markOf(id, step.id);
    return mark ? scoreOf(step, mark) : [];
  });
  const isMarked = desk.unmarked(line).length === 0;
  return (
    <>
      <b class="count">{isMarked ? rounded(scores.reduce((a, b) => a + b)) : '–'}</b>
      <span>
        {name || id}
        {flags.length > 0 && (
          <small>
            {flags.map((flag) => (
              <i key={flag} class="tag flagged">
                {flag}
              </i>
            ))}
          </small>
        )}
      </span>
    </>
  );
}
