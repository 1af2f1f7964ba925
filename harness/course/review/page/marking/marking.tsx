import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { WorkLine } from '../../marking/shapes.js';
import { List, Stepper } from '../list.js';
import { beside, go, useKeys, useReview } from '../state.js';
import { placeOf, useMarking } from './context.js';
import { rounded, scoreOf } from './points.js';
import { Work } from './work.js';

/** The students to mark, and the way from one to the next. */
export function Marking(): JSX.Element {
  const { place, fits } = useReview();
  const { view, desk } = useMarking();
  const isMine = ({ share }: WorkLine): boolean => share === view.marker;
  const hasShare = view.works.some(isMine);
  const [showsAll, setShowsAll] = useState(false);
  const unmarkedSteps = ({ id }: WorkLine): string[] =>
    desk.steps.flatMap((step) => (desk.markOf(id, step.id) ? [] : step.id));
  const isUnmarked = (line: WorkLine): boolean => unmarkedSteps(line).length > 0 || line.isDisputed;
  const share = hasShare && !showsAll ? view.works.filter(isMine) : view.works;
  const found = new Set(
    share.filter((line) =>
      fits(line.id, line.name, line.alias, line.share, ...line.flags, isUnmarked(line) ? 'unmarked' : undefined),
    ),
  );
  const lines = view.works.filter((line) => found.has(line) || line.id === place.student);
  const current = lines.find(({ id }) => id === place.student) ?? lines.find(isUnmarked) ?? lines[0];
  const open = current ? unmarkedSteps(current) : [];
  const step = desk.steps.find(({ id }) => id === (place.step ?? open[0])) ?? desk.steps[0];
  // Once chosen, neither changes because a mark is made, here or by someone else.
  useLayoutEffect(() => {
    if (current && (place.student !== current.id || place.step !== step?.id))
      go(placeOf(current.id, step?.id), 'replaceState');
  });

  const at = current ? lines.indexOf(current) : 0;
  const onwards = [...lines.slice(at + 1), ...lines.slice(0, at)];
  const [nextUnmarked, nextFlagged] = [onwards.find(isUnmarked), onwards.find(({ flags }) => flags.length > 0)];
  const laterStep = desk.steps.slice(step ? desk.steps.indexOf(step) + 1 : 0).find(({ id }) => open.includes(id));
  const show = (line: WorkLine | undefined): void => line && go(placeOf(line.id, unmarkedSteps(line)[0] ?? step?.id));
  const move = (by: number): void => show(current && beside(lines, current, by));
  const turn = (by: number) => () =>
    current && step && go(placeOf(current.id, beside(desk.steps, step, by).id), 'replaceState');
  const next = (): void =>
    current && laterStep
      ? go(placeOf(current.id, laterStep.id), 'replaceState')
      : show(nextUnmarked ?? (open.length > 0 ? current : undefined));
  useKeys({ j: () => move(1), k: () => move(-1), n: next, f: () => show(nextFlagged), ']': turn(1), '[': turn(-1) });

  const wanted = [...new Set([current, nextUnmarked, lines[at + 1]].flatMap((line) => line?.id ?? []))];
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
          {nextUnmarked || isUnmarked(current) ? (
            <button type="button" class="primary" onClick={next}>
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

function Line({ line: { id, name, isDisputed, flags } }: { line: WorkLine }): JSX.Element {
  const { desk } = useMarking();
  const scores = desk.steps.flatMap((step) => {
    const mark = desk.markOf(id, step.id);
    return mark ? scoreOf(step, mark) : [];
  });
  const isMarked = scores.length === desk.steps.length && !isDisputed;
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
