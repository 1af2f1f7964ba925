import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { median } from '../../../core/support/lists.js';
import { plural } from '../../../core/support/text.js';
import type { MarkingView } from '../marking/shapes.js';
import type { ClassView } from '../shapes.js';
import { Causes } from './causes.js';
import { Decisions } from './decisions.js';
import { DecisionDialog } from './dialog.js';
import { Differences } from './differences.js';
import type { Form } from './forms.js';
import { MarkingContext, placeOf } from './marking/context.js';
import { useDesk } from './marking/desk.js';
import { Markers } from './marking/markers.js';
import { Marking } from './marking/marking.js';
import { MarkingFailures, markingNews } from './marking/news.js';
import { Mistakes } from './mistakes.js';
import { Failures, newsOf, undoOfLast } from './news.js';
import { type Save, useSaves } from './saves.js';
import { Similar } from './similar.js';
import { go, linkTo, ReviewContext, useKeys, usePlace } from './state.js';
import { Students } from './students.js';

const tabs = [
  {
    tab: 'mistakes',
    title: 'Mistakes',
    Body: Mistakes,
    keys: { 'j k': 'student', 'n p': 'mistake', '[ ]': 'case', a: 'accept or waive', s: 'score', c: 'comment' },
  },
  {
    tab: 'causes',
    title: 'Causes',
    Body: Causes,
    keys: { 'j k': 'student', 'n p': 'cause', '[ ]': 'case', s: 'score', c: 'comment' },
  },
  {
    tab: 'students',
    title: 'Students',
    Body: Students,
    keys: { 'j k': 'student', '[ ]': 'case', s: 'score', c: 'comment' },
  },
  {
    tab: 'marking',
    title: 'Marking',
    Body: Marking,
    keys: { n: 'next unmarked', f: 'next flagged', 'j k': 'student', '↑ ↓': 'line', 'c e': 'comment, edit' },
  },
  { tab: 'markers', title: 'Markers', Body: Markers, keys: {} },
  { tab: 'similar', title: 'Similar', Body: Similar, keys: { 'j k': 'match', 'n p': 'pair' } },
  { tab: 'differences', title: 'Differences', Body: Differences, keys: {} },
  { tab: 'decisions', title: 'Decisions', Body: Decisions, keys: {} },
] as const;

export const isMarking = (tab: string | undefined): boolean => tab === 'marking' || tab === 'markers';

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

interface Props {
  view: ClassView;
  marking: MarkingView;
  problem: string | undefined;
  reload(): Promise<void>;
}

export function App({ view, marking, problem, reload }: Props): JSX.Element {
  const place = usePlace();
  const { search = '' } = place;
  const saves = useSaves(reload);
  const desk = useDesk(marking, reload);
  const offered = tabs.filter(({ tab }) => (isMarking(tab) ? marking.steps.length > 0 : !marking.hidesNames));
  const current = offered.find(({ tab }) => tab === place.tab) ?? offered[0] ?? tabs[0];
  const marks = isMarking(current.tab);
  useEffect(() => void reload(), [marks]);
  const [opened, setOpened] = useState<{ key: number; form?: Form; save?: Save | undefined }>({ key: 0 });
  const propose = (form?: Form): void => setOpened(({ key }) => ({ key: key + 1, form }));
  const { form, save } = opened;
  const isOpen = form && (!save || save.pending > 0 || save.problem);
  const searchBox = useRef<HTMLInputElement>(null);
  const undoForm = undoOfLast(saves.all, view);
  const undo = undoForm && (() => propose(undoForm));
  const undoMark = (): void => {
    const { student, step } = desk.undo() ?? {};
    if (student) go(placeOf(student, step));
  };
  useKeys({ '/': () => searchBox.current?.select(), u: marks ? undoMark : undo });

  const wanted = plain(search.trim());
  const fits = (...texts: (string | undefined)[]): boolean =>
    !wanted || texts.some((text = '') => plain(text).includes(wanted));
  const counts = {
    mistakes: view.mistakes,
    causes: view.causes,
    students: view.students,
    marking: undefined,
    markers: undefined,
    similar: view.pairs,
    differences: undefined,
    decisions: view.decisions,
  };
  const scores = view.students.flatMap(({ score }) => score ?? []);
  const middle = scores.length > 0 ? `, median ${Number(median(scores).toFixed(2))} of ${view.maxScore}` : '';
  const subtitle = marks
    ? `Marking as ${marking.marker}${marking.hidesNames ? ', with names hidden' : ''}`
    : plural(scores.length, 'score') + middle;
  return (
    <ReviewContext.Provider value={{ view, place, fits, propose }}>
      <header>
        <h1>
          {view.title}
          <small>{subtitle}</small>
        </h1>
        <nav aria-label="Views">
          {offered.map(({ tab, title }) => (
            <a key={tab} href={linkTo({ tab })} aria-current={tab === current.tab || undefined}>
              {title} <small>{counts[tab]?.length}</small>
            </a>
          ))}
        </nav>
        <input
          ref={searchBox}
          type="search"
          aria-label="Search"
          hidden={current.tab === 'markers'}
          placeholder={`Search ${marks ? 'students' : current.title.toLowerCase()}`}
          value={search}
          onInput={({ currentTarget }) => go({ tab: current.tab, search: currentTarget.value }, 'replaceState')}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape') go({ ...place, search: '' }, 'replaceState');
            if (key === 'Enter' || key === 'Escape') currentTarget.blur();
          }}
        />
      </header>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Failures saves={saves} except={save} />
      <MarkingFailures desk={desk} />
      {view.isBeingGraded && !marks && (
        <p class="notice">
          “stepgrade grade” has not finished. Decisions are saved, and the sheets will follow when it has.
        </p>
      )}
      <main>
        <MarkingContext.Provider value={{ view: marking, desk }}>
          <current.Body />
        </MarkingContext.Provider>
      </main>
      <footer>
        <span role="status">{marks ? markingNews(desk) : newsOf(saves.all)}</span>
        {undo && !marks && (
          <button type="button" onClick={undo}>
            Undo…
          </button>
        )}
        <small class="keys">
          {Object.entries({
            ...current.keys,
            ...(current.tab === 'marking' && marking.steps.length > 1 && { '[ ]': 'step' }),
            ...(current.tab !== 'markers' && { '/': 'search', u: 'undo' }),
          }).map(([keys, meaning]) => (
            <span key={keys}>
              <kbd>{keys}</kbd> {meaning}
            </span>
          ))}
        </small>
      </footer>
      {isOpen && (
        <DecisionDialog
          key={opened.key}
          form={form}
          saves={saves}
          save={save}
          onSend={(sent) => setOpened((old) => ({ ...old, save: sent }))}
          onClose={() => propose()}
        />
      )}
    </ReviewContext.Provider>
  );
}
