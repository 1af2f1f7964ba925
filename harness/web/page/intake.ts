/** Brings chosen files into the editor. Until they are edited there, they are read anew for each check and game. */
import type { Remote } from 'comlink';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import type { Desk } from './desk.js';
import { notify, say } from './dom.js';
import type { Session } from './grading/session.js';
import { missingWords } from './report.js';
import { type Choice, pick } from './work/choose.js';

/** Without a handle, a browser refuses to read a file that has changed. */
const hasMoved = (error: unknown): boolean => /^Not(Readable|Found|Allowed)Error$/.test((error as Error).name);

export class Intake {
  private choice: Choice | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly check: () => void,
  ) {
    desk.addEventListener('change', () => this.link(undefined));
  }

  readonly choose = (choice: Choice): void => {
    this.link(choice);
    this.check();
  };

  /** Reads the chosen files, if there are any. Gives what was mended on the way in. */
  async read(session: Remote<Session>, signal: AbortSignal): Promise<string[]> {
    const { choice } = this;
    try {
      return choice ? await this.open(choice, session, signal) : [];
    } catch (error) {
      if (signal.aborted) throw error;
      this.link(undefined);
      if (!choice || !hasMoved(error)) throw error;
      pick(choice.kind, this.choose);
      throw new UsageError('Your files have changed or moved, so this browser needs you to choose them again.');
    }
  }

  private async open(choice: Choice, session: Remote<Session>, signal: AbortSignal): Promise<string[]> {
    const { desk } = this;
    const { files, unchosen, repairs, missing } = await session.open(await choice.list(), desk.work.files);
    signal.throwIfAborted();
    const atHand = desk.work.files.filter(({ path }) => missing.includes(path));
    if (!desk.replace(files, unchosen.length > 0 ? 'added' : 'chosen', 'The editor now has the files that you chose.'))
      throw new UsageError('The files were not opened, and your work is as it was.');
    this.link(choice);
    const addThem = (): void => {
      desk.add(atHand);
      this.check();
    };
    const kept = desk.work.versions.length > 0 ? ' Your earlier work is kept, under More.' : '';
    if (atHand.length > 0) notify(missingWords(missing) + kept, ['Add what the editor had', addThem]);
    else if (unchosen.length > 0)
      notify(`You did not choose ${listOf(unchosen)}, so what the editor had is used.${kept}`);
    return repairs;
  }

  private link(choice: Choice | undefined): void {
    this.choice = choice;
    say('check-name', choice ? 'Check again' : 'Check');
  }
}
