/** Keeps the editor, the stored work and what the page says of them in step. */
import type { FileEntry } from '../../core/model/file.js';
import type { Course } from '../course.js';
import { element, notify, say } from './dom.js';
import { Editor } from './editor/editor.js';
import { openWork, workOfNamesake } from './work/open-work.js';
import type { Reason, Version, Work } from './work/work.js';

const troubles = {
  forbidden: 'This browser cannot store your work. Download it before you close or reload the page.',
  full: 'This browser has no room to store all of your work. Download it before you close or reload the page.',
};

/** It sends `change` whenever the work is no longer what it was. */
export class Desk extends EventTarget {
  readonly work: Work;
  readonly editor = new Editor((path, data) => this.follow(this.work.edit(path, data), true));

  constructor(private readonly course: Course) {
    super();
    this.work = openWork(course);
    this.load();
    const takeIn = (): void => this.follow(this.work.takeIn(), false);
    // A tab that was asleep has missed the events of the store.
    for (const event of ['storage', 'focus', 'pageshow']) addEventListener(event, takeIn);
    addEventListener('beforeunload', (event) => {
      if (this.work.shelf.trouble && this.work.needsDownload) event.preventDefault();
    });
    const namesake = this.work.isStarter && workOfNamesake(course);
    if (namesake)
      notify(`This browser has work for ${namesake.title}.`, ['Copy it to here', () => this.restore(namesake)]);
    if (this.work.hasOtherStarter)
      notify(
        'The starter has changed since you began. The files that you changed are as you left them, and the new starter is under More.',
      );
  }

  /** Gives false if the student chose to keep the work as it is. `news` is said with the offer to undo. */
  replace(files: FileEntry[], reason: Reason, news: string): boolean {
    const before = this.work.stamp;
    const kept = this.work.replace(files, reason);
    if (kept === false) return false;
    this.describe();
    if (this.work.stamp === before) return true;
    this.load();
    element('notice').replaceChildren();
    if (kept) notify(`${news} Your earlier work is kept, under More.`, ['Bring it back', () => this.restore(kept)]);
    return true;
  }

  restore({ changes }: Pick<Version, 'changes'>): void {
    this.replace(this.work.filesOf(changes), 'restored', 'That version is back.');
  }

  /** It writes over no file. */
  add(files: FileEntry[]): void {
    const taken = this.work.files.map(({ path }) => path);
    for (const { path, data } of files) if (!taken.includes(path)) this.work.edit(path, data);
    this.load();
  }

  describe(): void {
    const { shelf, needsDownload, isStarter } = this.work;
    say('trouble', shelf.trouble ? troubles[shelf.trouble] : '');
    const kept = shelf.trouble || isStarter ? '' : 'Saved in this browser.';
    say('saved', `${kept} ${needsDownload ? 'You have changes that are not downloaded.' : ''}`.trim());
    element('download').classList.toggle('due', needsDownload);
  }

  private follow(news: ReturnType<Work['takeIn']>, isEdit: boolean): void {
    // Nothing of it may stay, not even to be undone.
    if (news === 'cleared') location.reload();
    else if (news) {
      // The editor is in the middle of its own update.
      queueMicrotask(() => this.load());
      notify(
        news === 'changed'
          ? 'Your work was changed in another tab, and this one shows those changes.'
          : 'Another tab changed the same file. Its version is kept, under More.',
      );
    } else if (isEdit) this.dispatchEvent(new Event('change'));
    this.describe();
  }

  private load(): void {
    const {
      assignment,
      files: { provided },
    } = this.course;
    const wanted = assignment.programs.flatMap(({ main, files }) => [main, ...files]);
    const rank = ({ path }: FileEntry): number => (wanted.includes(path) ? wanted.indexOf(path) : wanted.length);
    const own = this.work.files.filter(({ path }) => !provided.some((file) => file.path === path));
    this.editor.load([...own.sort((a, b) => rank(a) - rank(b)), ...provided]);
    this.describe();
    this.dispatchEvent(new Event('change'));
  }
}
