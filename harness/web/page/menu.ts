/** Download, and all else that is done to the work as a whole. */
import { isInsidePath } from '../../core/model/file.js';
import { isArchive } from '../../core/submission/archives.js';
import { isLitter } from '../../core/submission/litter.js';
import type { Course } from '../course.js';
import type { Desk } from './desk.js';
import { button, element, make, notify } from './dom.js';
import { download } from './work/download.js';
import type { Reason } from './work/work.js';

const befores: Record<Reason, string> = {
  chosen: 'before you chose files',
  added: 'before you added files',
  starter: 'before you went back to the starter',
  removed: 'before you removed a file',
  restored: 'before you brought back another',
  tab: 'from another tab',
};

export function connectMenu(desk: Desk, { assignment, starters, files }: Course): void {
  const { work, editor } = desk;
  const menu = element<HTMLDetailsElement>('more');
  const summary = menu.querySelector('summary') as HTMLElement;

  element('download').onclick = () => {
    const name = download(work.files, assignment.name);
    work.noteDownload();
    desk.describe();
    const words = notify(`Downloaded ${name}. This page hands nothing in, so give that file to your course.`);
    desk.addEventListener('change', () => words.parentElement?.replaceChildren(), { once: true });
  };

  element('clear').onclick = () => {
    const atStake = work.needsDownload || work.versions.length > 0;
    if (
      atStake &&
      !confirm('Clear your work and its earlier versions from this browser? What you have not downloaded is lost.')
    )
      return;
    work.clear();
    // Nothing of it may stay, not even to be undone.
    location.reload();
  };

  element('new-file').onclick = () => {
    const path = prompt('The name of the new file:')?.trim().normalize();
    if (!path) return;
    const isWithin = (inner: string, outer: string): boolean =>
      `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());
    const clash = [...work.files, ...files.provided].find(
      (file) => isWithin(path, file.path) || isWithin(file.path, path),
    );
    if (clash) return void notify(`There is ${clash.path} already.`);
    if (!isInsidePath(path) || isLitter(path) || isArchive(path) || /[<>:"|?*]|node_modules\//.test(path))
      return void notify(`A file of your work cannot be named ${path}.`);
    desk.add([{ path, data: new Uint8Array() }]);
    editor.open(path);
    editor.focus();
  };

  element('remove-file').onclick = () => {
    const { path } = editor;
    desk.replace(
      work.files.filter((file) => file.path !== path),
      'removed',
      `Removed ${path}.`,
    );
  };

  const inLanguage = (language: string): string => (starters.length > 1 ? ` in ${language}` : '');
  element('starters').append(
    ...starters.flatMap(({ language, files: starter }) => [
      button(`Go back to the starter${inLanguage(language)}`, () =>
        desk.replace(starter, 'starter', 'This is the starter.'),
      ),
      button(`Download the starter${inLanguage(language)}`, () =>
        download([...starter, ...files.provided], `${assignment.name}-starter`),
      ),
    ]),
  );

  // It is filled before it opens.
  summary.onclick = () => {
    const isOwn = work.files.some(({ path }) => path === editor.path);
    Object.assign(element('remove-file'), {
      textContent: `Remove ${editor.path}`,
      hidden: !isOwn || work.files.length < 2,
    });
    const versions = work.versions.map((version) => {
      const time = new Date(version.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
      const item = button(`Bring back ${time} `, () => desk.restore(version));
      item.append(make('small', {}, befores[version.reason]));
      return item;
    });
    element('versions').replaceChildren(...versions);
  };
  const close = (): void => {
    if (menu.open && menu.contains(document.activeElement)) summary.focus();
    menu.open = false;
  };
  menu.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
  menu.addEventListener('focusout', ({ relatedTarget }) => {
    if (relatedTarget && !menu.contains(relatedTarget as Node)) menu.open = false;
  });
  document.addEventListener('click', ({ target }) => summary.contains(target as Node) || close());
}
