/** Checking the work, and showing what comes of it. */
import { proxy, type Remote } from 'comlink';
import type { FileEntry } from '../../core/model/file.js';
import { scoreMarkup, stepMarkup } from '../../core/report/html.js';
import { markup } from '../../core/report/markup.js';
import { traceMarkup } from '../../core/report/trace-html.js';
import { plural } from '../../core/support/text.js';
import type { Course } from '../course.js';
import type { Desk } from './desk.js';
import { element, notify, say, show } from './dom.js';
import type { Progress, Session } from './grading/session.js';
import { hangMark, hangMarkup, marksOf, missingWords, offerTraces, reportMarkup, waitingMarkup } from './report.js';
import { showPane } from './tabs.js';
import { type Tasks, wordsOf } from './tasks.js';
import { type Choice, pick } from './work/choose.js';

export function tell(state: 'ready' | 'checking' | 'checked' | 'stopped' | 'refused', text: string): void {
  document.body.dataset.state = state;
  element('status').textContent = text;
}

/** Without a handle, a browser refuses to read a file that has changed. */
const hasMoved = (error: unknown): boolean => /^Not(Readable|Found|Allowed)Error$/.test((error as Error).name);

export class Checks {
  /** The files that the editor holds unchanged. A student who edits them elsewhere gets them read anew. */
  private chosen: Choice | undefined;
  /** What the report is about. */
  private checked: FileEntry[] = [];
  private isStale = false;

  constructor(
    private readonly desk: Desk,
    private readonly tasks: Tasks,
    private readonly course: Course,
  ) {
    desk.addEventListener('change', () => {
      this.link(undefined);
      this.isStale = true;
      document.body.classList.add('stale');
    });
    element('report').addEventListener('toggle', ({ target }) => this.trace(target as HTMLDetailsElement), true);
  }

  /** With a choice, its files first take the place of the work. */
  async check(choice = this.chosen): Promise<void> {
    const isAgain = choice === this.chosen;
    const checking = this.tasks.run(
      async (session, signal) => {
        const repairs = choice ? await this.open(choice, session, signal) : [];
        if (repairs) await this.grade(repairs, session, signal);
        else tell('stopped', 'Your work is as it was.');
      },
      () => tell('stopped', 'Stopped.'),
    );
    tell('checking', 'Checking…');
    show('score', markup``);
    show('report', waitingMarkup(this.course));
    showPane('results');
    element('results').scrollTop = 0;
    try {
      await checking;
    } catch (error) {
      const words = hasMoved(error)
        ? 'Your files have changed or moved, so this browser needs you to choose them again.'
        : wordsOf(error);
      tell('refused', words);
      show('report', markup`<p class="remarks">Nothing was checked.</p>`);
      if (!choice || !isAgain || !hasMoved(error)) return;
      this.link(undefined);
      await pick(choice.kind, (anew) => this.check(anew));
    }
  }

  private link(choice: Choice | undefined): void {
    this.chosen = choice;
    say('check-name', choice ? 'Check again' : 'Check');
  }

  /** Gives what was mended on the way in, or nothing if the student keeps the work that is there. */
  private async open(choice: Choice, session: Remote<Session>, signal: AbortSignal): Promise<string[] | undefined> {
    const { desk } = this;
    const { files, repairs, missing } = await session.open(await choice.list(), desk.work.files);
    signal.throwIfAborted();
    const before = desk.work.files;
    if (!desk.replace(files, 'chosen', 'The editor now has the files that you chose.')) return undefined;
    this.link(choice);
    const atHand = before.filter(({ path }) => missing.includes(path));
    const addThem = (): void => {
      desk.add(atHand);
      this.check();
    };
    if (atHand.length > 0)
      notify(`${missingWords(missing)} Your earlier work is not lost.`, ['Add what the editor had', addThem]);
    return repairs;
  }

  private async grade(repairs: string[], session: Remote<Session>, signal: AbortSignal): Promise<void> {
    const { editor, work } = this.desk;
    this.checked = work.files;
    this.isStale = false;
    document.body.classList.remove('stale');
    editor.beginCheck();
    let isOver = false;
    const listener = proxy((progress: Progress) => void (isOver || signal.aborted || this.showProgress(progress)));
    const { result, missing } = await session.check(this.checked, listener).finally(() => {
      isOver = true;
    });
    signal.throwIfAborted();
    const marks = marksOf(result);
    show(
      'report',
      reportMarkup({ ...result, repairs: [...new Set([...repairs, ...result.repairs])] }, missing, this.course),
    );
    const rows = element('report').querySelectorAll('.steps > *');
    for (const [index, step] of result.steps.entries()) offerTraces(rows[index], step, this.course);
    show('score', scoreMarkup(result));
    element('score').className = result.score === result.maxScore ? 'good' : '';
    editor.mark(marks);
    // Someone who has typed on is left where they are.
    if (marks[0]?.rank === 'first' && !this.isStale) editor.reveal(marks[0].at, false);
    const what = this.checked.length === 1 ? this.checked[0]?.path : plural(this.checked.length, 'file');
    tell('checked', `Checked ${what} at ${new Date().toLocaleTimeString()}.`);
  }

  private showProgress(progress: Progress): void {
    if ('steps' in progress) {
      for (const row of element('report').querySelectorAll<HTMLElement>('[data-waiting]')) {
        const step = progress.steps.find(({ id }) => id === row.dataset.waiting);
        if (!step) continue;
        delete row.dataset.waiting;
        show(row, stepMarkup(step));
        offerTraces(row, step, this.course);
      }
    } else if (!element('hang').hasChildNodes()) {
      const { hang } = progress;
      show('hang', hangMarkup(hang));
      this.desk.editor.mark(hangMark(hang));
      if (hang.at && !this.isStale) this.desk.editor.reveal(hang.at, false);
      tell('checking', `Still checking. In step ${hang.step} the program never ends.`);
    }
  }

  private async trace(offer: HTMLDetailsElement): Promise<void> {
    const { step, case: name } = offer.dataset;
    if (!offer.open || step === undefined || name === undefined) return;
    const note = (text: string): void => offer.querySelector('p')?.replaceChildren(text);
    const tracing = this.tasks.run(
      async (session, signal) => {
        const item = await session.traceCase(this.checked, { step, name });
        signal.throwIfAborted();
        if (!item?.trace) return note('No line of your program ran in this case, so there is nothing to step through.');
        const hadFocus = offer.contains(document.activeElement);
        const holder = document.createElement('div');
        show(holder, traceMarkup(item.trace));
        const viewer = Object.assign(holder.firstElementChild as HTMLDetailsElement, { open: true });
        offer.replaceWith(viewer);
        if (hadFocus) viewer.querySelector('summary')?.focus();
      },
      () => note('Stopped.'),
    );
    note('Running it line by line…');
    await tracing.catch((error) => note(wordsOf(error)));
  }
}
