import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { median } from '../../../core/support/lists.js';
import { plural } from '../../../core/support/text.js';
import type { ClassView, SavedView } from '../shapes.js';
import { Decisions } from './decisions.js';
import { DecisionDialog, movesInBrief } from './dialog.js';
import { type Form, undoForm } from './forms.js';
import { Mistakes } from './mistakes.js';
import { Similar } from './similar.js';
import { linkTo, ReviewContext, useKeys, usePlace } from './state.js';
import { Students } from './students.js';

const tabs = [
  {
    tab: 'mistakes',
    title: 'Mistakes',
    Body: Mistakes,
    keys: { 'j k': 'student', 'n p': 'mistake', '[ ]': 'case', a: 'accept or waive', s: 'score', c: 'comment' },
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
  const [search, setSearch] = useState('');
  const [form, propose] = useState<Form>();
  const [news, setNews] = useState('');
  const searchBox = useRef<HTMLInputElement>(null);
  // Another tab's decision is not this one's to take back with a key.
  const [madeHere, setMadeHere] = useState<string[]>([]);
  const last = view.decisions.findLast(({ id }) => madeHere.includes(id));
  const undo = last && (() => propose(undoForm(last)));
  useKeys({ '/': () => searchBox.current?.select(), u: undo });

  const close = async (saved?: SavedView): Promise<void> => {
    if (saved) {
      await reload();
      setMadeHere([...madeHere, saved.id]);
      setNews(
        [form?.undo ? 'Undone:' : 'Saved:', saved.text, `(It moved ${movesInBrief(saved)}.)`, ...saved.remarks].join(
          ' ',
        ),
      );
    }
    propose(undefined);
  };
  const wanted = plain(search.trim());
  const fits = (...texts: (string | undefined)[]): boolean =>
    !wanted || texts.some((text = '') => plain(text).includes(wanted));
  const current = tabs.find(({ tab }) => tab === place.tab) ?? tabs[0];
  const counts = { mistakes: view.mistakes, students: view.students, similar: view.pairs, decisions: view.decisions };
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
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape') setSearch('');
            if (key === 'Enter' || key === 'Escape') currentTarget.blur();
          }}
        />
      </header>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {view.isBeingGraded && (
        <p class="notice">
          “stepgrade grade” has not finished. Decisions are saved, and the sheets will follow when it has.
        </p>
      )}
      <main>
        <current.Body />
      </main>
      <footer>
        <span role="status">{news}</span>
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
      {form && <DecisionDialog form={form} onClose={close} />}
    </ReviewContext.Provider>
  );
}
