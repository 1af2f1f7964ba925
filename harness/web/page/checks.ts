/** Checking the work, and showing what comes of it. */
import { proxy, type Remote } from 'comlink';
import type { FileEntry } from '../../core/model/file.js';
import { scoreMarkup, stepMarkup } from '../../core/report/html.js';
import { markup } from '../../core/report/markup.js';
import { traceMarkup } from '../../core/report/trace-html.js';
import type { Course } from '../course.js';
import type { Desk } from './desk.js';
import { element, show } from './dom.js';
import type { Progress, Session } from './grading/session.js';
import type { Intake } from './intake.js';
import { hangMark, hangMarkup, marksOf, offerTraces, reportMarkup, rewordForEditor, waitingMarkup } from './report.js';
import { showPane } from './tabs.js';
import { type Tasks, wordsOf } from './tasks.js';

export function tell(state: 'ready' | 'checking' | 'checked' | 'stopped' | 'refused', text: string): void {
  document.body.dataset.state = state;
  element('status').textContent = text;
}

export class Checks {
  /** What the report is about. */
  private checked: FileEntry[] = [];
  private isStale = false;

  constructor(
    private readonly desk: Desk,
    private readonly intake: Intake,
    private readonly tasks: Tasks,
    private readonly course: Course,
  ) {
    desk.addEventListener('change', () => {
      this.isStale = true;
      document.body.classList.add('stale');
    });
    element('report').addEventListener('toggle', ({ target }) => this.trace(target as HTMLDetailsElement), true);
  }

  async check(): Promise<void> {
    const checking = this.tasks.run(
      async (session, signal) => this.grade(await this.intake.read(session, signal), session, signal),
      () => tell('stopped', 'Stopped.'),
    );
    tell('checking', 'Checking…');
    show('score', markup``);
    show('report', waitingMarkup(this.course));
    showPane('results');
    element('results').scrollTop = 0;
    await checking.catch((error) => {
      tell('refused', wordsOf(error));
      show('report', markup`<p class="remarks">Nothing was checked.</p>`);
    });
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
    rewordForEditor(result);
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
    tell('checked', `Checked at ${new Date().toLocaleTimeString()}.`);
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
