import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { median } from '../../../core/support/lists.js';
import { plural } from '../../../core/support/text.js';
import type { ClassView } from '../shapes.js';
import { Causes } from './causes.js';
import { Decisions } from './decisions.js';
import { DecisionDialog } from './dialog.js';
import type { Form } from './forms.js';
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
  { tab: 'similar', title: 'Similar', Body: Similar, keys: { 'j k': 'match', 'n p': 'pair' } },
  { tab: 'decisions', title: 'Decisions', Body: Decisions, keys: {} },
] as const;

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

interface Props {
  view: ClassView;
  problem: string | undefined;
  reload(): Promise<void>;
}

export function App({ view, problem, reload }: Props): JSX.Element {
  const place = usePlace();
  const { search = '' } = place;
  const saves = useSaves(reload);
  const [opened, setOpened] = useState<{ key: number; form?: Form; save?: Save | undefined }>({ key: 0 });
  const propose = (form?: Form): void => setOpened(({ key }) => ({ key: key + 1, form }));
  const { form, save } = opened;
  const isOpen = form && (!save || save.pending > 0 || save.problem);
  const searchBox = useRef<HTMLInputElement>(null);
  const undoForm = undoOfLast(saves.all, view);
  const undo = undoForm && (() => propose(undoForm));
  useKeys({ '/': () => searchBox.current?.select(), u: undo });

  const wanted = plain(search.trim());
  const fits = (...texts: (string | undefined)[]): boolean =>
    !wanted || texts.some((text = '') => plain(text).includes(wanted));
  const current = tabs.find(({ tab }) => tab === place.tab) ?? tabs[0];
  const counts = {
    mistakes: view.mistakes,
    causes: view.causes,
    students: view.students,
    similar: view.pairs,
    decisions: view.decisions,
  };
  const scores = view.students.flatMap(({ score }) => score ?? []);
  return (
    <ReviewContext.Provider value={{ view, place, fits, propose }}>
      <header>
        <h1>
          {view.title}
          <small>
            {plural(scores.length, 'score')}, median {Number(median(scores).toFixed(2))} of {view.maxScore}
          </small>
        </h1>
        <nav aria-label="Views">
          {tabs.map(({ tab, title }) => (
            <a key={tab} href={linkTo({ tab })} aria-current={tab === current.tab || undefined}>
              {title} <small>{counts[tab]?.length}</small>
            </a>
          ))}
        </nav>
        <input
          ref={searchBox}
          type="search"
          aria-label="Search"
          placeholder={`Search ${current.title.toLowerCase()}`}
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
      {view.isBeingGraded && (
        <p class="notice">
          “stepgrade grade” has not finished. Decisions are saved, and the sheets will follow when it has.
        </p>
      )}
      <main>
        <current.Body />
      </main>
      <footer>
        <span role="status">{newsOf(saves.all)}</span>
        {undo && (
          <button type="button" onClick={undo}>
            Undo…
          </button>
        )}
        <small class="keys">
          {Object.entries({ ...current.keys, '/': 'search', u: 'undo' }).map(([keys, meaning]) => (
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
