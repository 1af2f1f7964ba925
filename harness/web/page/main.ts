/** The script of the students' page. author/export/web-page.ts has its HTML. */
import { programNames } from '../../core/model/assignment.js';
import { textOf } from '../../core/model/file.js';
import { unpacked } from '../../core/support/packed.js';
import type { Course } from '../course.js';
import { Checks, tell } from './checks.js';
import { Desk } from './desk.js';
import { button, element } from './dom.js';
import { Intake } from './intake.js';
import { connectMenu } from './menu.js';
import { readPart, wholePage } from './parts.js';
import { Player } from './player.js';
import { connectPanes } from './tabs.js';
import { Tasks, wordsOf } from './tasks.js';
import { type Choice, ofDrop, ofFiles, pick } from './work/choose.js';

function connectChoosing(use: (choice: Choice) => void): void {
  const input = element<HTMLInputElement>('files');
  const takeInput = (): void => {
    if (input.files?.length) use(ofFiles(input.files));
    // The same file can then be chosen again.
    input.value = '';
  };
  input.onchange = takeInput;
  // A file may have been chosen while the page was still loading.
  takeInput();
  element('choose').onclick = () => pick('files', use);
  element('choose-folder').onclick = () => pick('folder', use);
  // It comes before the editor, which would paste a file's text.
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') ofDrop(event.dataTransfer).then(use);
  };
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, true);
}

function connectPlaying(player: Player, { assignment, reference }: Course): void {
  const names = programNames(assignment.programs);
  const buttons = names.flatMap((program) => {
    const [own, correct] = names.length > 1 ? [program, `a correct ${program}`] : ['your program', 'a correct program'];
    return [
      button(`Play ${own}`, () => player.play(`Playing ${own}`, { program })),
      ...(reference ? [button(`Play ${correct}`, () => player.play(`Playing ${correct}`, { program }, true))] : []),
    ];
  });
  element('games').append(...buttons);
}

async function start(): Promise<void> {
  const course = unpacked<Course>(textOf(await readPart('course.json')));
  const [desk, tasks] = [new Desk(course), new Tasks(course)];
  const intake = new Intake(desk, () => checks.check());
  const checks: Checks = new Checks(desk, intake, tasks, course);
  const player = new Player(desk, intake, tasks);
  connectPanes();
  connectMenu(desk, course);
  connectPlaying(player, course);
  connectChoosing(intake.choose);

  element('check').onclick = () => checks.check();
  element('stop').onclick = () => tasks.stop();
  if (/Mac|iP/.test(navigator.platform)) for (const key of document.querySelectorAll('.mod')) key.textContent = '⌘';
  addEventListener('keydown', (event) => {
    // Work is saved at every key, so the habit of saving checks it too.
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['Enter', 's'].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) checks.check();
  });
  element('side').onclick = ({ target }) => {
    const { file, line, step, case: name } = (target as HTMLElement).closest('button')?.dataset ?? {};
    if (file !== undefined) desk.editor.reveal({ file, line: Number(line) }, true);
    if (step !== undefined && name !== undefined) player.play(`Step ${step}: ${name}`, { step, name });
  };
  // A trace's variables are below its code, and must be in view with its buttons.
  const bringUp = ({ target }: Event): void => {
    const opened = target as HTMLElement;
    if (opened.matches('.trace[open]:has(trace-viewer)')) opened.scrollIntoView({ block: 'start' });
  };
  element('side').addEventListener('toggle', bringUp, true);
  element('about').ontoggle = async () => {
    await wholePage;
    element('licences').textContent ||= textOf(await readPart('THIRD-PARTY-LICENSES.txt'));
  };

  await tasks.warm();
  if (!document.body.dataset.state) tell('ready', 'Ready.');
}

start().catch((error) => tell('refused', wordsOf(error)));
