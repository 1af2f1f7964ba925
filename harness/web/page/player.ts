/** Playing a program by hand, and stepping through that game. */
import { proxy } from 'comlink';
import { type Input, inputText } from '../../core/model/recording.js';
import { markup } from '../../core/report/markup.js';
import { traceMarkup } from '../../core/report/trace-html.js';
import type { Desk } from './desk.js';
import { element, say, show } from './dom.js';
import type { ToPlay } from './grading/session.js';
import type { Intake } from './intake.js';
import { lineButton } from './report.js';
import { Screen } from './screen.js';
import { showPane } from './tabs.js';
import { type Tasks, wordsOf } from './tasks.js';

function tell(state: 'busy' | 'waiting' | 'over' | 'failed', text: string): void {
  element('player').dataset.state = state;
  say('player-status', text);
  const isOver = state === 'over' || state === 'failed';
  if (isOver && element('typing').contains(document.activeElement)) element('player-status').focus();
  element('typing').hidden = isOver;
}

/** Lines may be typed ahead while the program is busy, as in a terminal. Gives the way to wait for the next. */
function keyboard(signal: AbortSignal): () => Promise<Input | undefined> {
  const line = element<HTMLInputElement>('line');
  const typed: Input[] = [];
  let wake = (): void => {};
  const take = (input: Input): void => {
    typed.push(input);
    line.value = '';
    line.focus();
    wake();
  };
  line.value = '';
  element('typing').onsubmit = (event) => {
    event.preventDefault();
    take({ line: line.value });
  };
  element('end-input').onclick = () => take({ end: true });
  signal.addEventListener('abort', () => wake());
  return async () => {
    if (typed.length === 0 && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
    return signal.aborted ? undefined : typed.shift();
  };
}

export class Player {
  /** The work has changed since the game began, so the game's lines are no longer the editor's. */
  private isStale = false;

  constructor(
    private readonly desk: Desk,
    private readonly intake: Intake,
    private readonly tasks: Tasks,
  ) {
    desk.addEventListener('change', () => {
      this.isStale = true;
    });
    element('step-through').onclick = () => this.stepThrough();
  }

  async play(title: string, what: ToPlay, isReference = false): Promise<void> {
    const { editor, work } = this.desk;
    const [screen, ended] = [new Screen(), new AbortController()];
    const nextInput = keyboard(ended.signal);
    const playing = this.tasks.run(
      async (session, signal) => {
        const ask = async (printed: string): Promise<Input | undefined> => {
          if (signal.aborted) return undefined;
          screen.print(printed);
          tell('waiting', 'The program waits for a line.');
          const input = await nextInput();
          if (!input) return undefined;
          screen.showTyped(inputText(input));
          tell('busy', 'The program is busy…');
          return input;
        };
        if (!isReference) await this.intake.read(session, signal);
        this.isStale = false;
        const over = await session.play(isReference ? undefined : work.files, what, proxy(ask));
        signal.throwIfAborted();
        screen.print(over.printed);
        tell(over.isFault ? 'failed' : 'over', over.message);
        if (isReference || !over.at || this.isStale) return;
        editor.beginCheck();
        show('player-place', markup`${lineButton(over.at)}`);
        editor.mark([{ at: over.at, title, message: over.message, rank: 'first' }]);
        editor.reveal(over.at, false);
      },
      () => {
        ended.abort();
        tell('over', 'Stopped.');
      },
    );
    say('player-title', title);
    for (const id of ['player-place', 'game-trace']) show(id, markup``);
    element('game').hidden = false;
    element('step-through').hidden = isReference;
    showPane('player');
    tell('busy', 'The program is busy…');
    element('line').focus();
    await playing.catch((error) => {
      tell('failed', wordsOf(error));
      // The grader may still hold the game before.
      element('step-through').hidden = true;
    });
  }

  /** A game that is still going ends here. */
  private async stepThrough(): Promise<void> {
    const note = (text: string): void => show('game-trace', markup`<p role="status">${text}</p>`);
    const tracing = this.tasks.run(
      async (session, signal) => {
        const trace = await session.traceGame();
        signal.throwIfAborted();
        if (!trace) return note('No line of your program ran, so there is nothing to step through.');
        show('game-trace', traceMarkup(trace));
        const viewer = element('game-trace').firstElementChild as HTMLDetailsElement;
        viewer.open = true;
        viewer.querySelector('summary')?.focus();
        element('step-through').hidden = true;
      },
      () => note('Stopped.'),
    );
    note('Running it line by line…');
    await tracing.catch((error) => note(wordsOf(error)));
  }
}
