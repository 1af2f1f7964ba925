/** Playing a program by hand. */
import { describeFault } from '../../core/feedback/faults.js';
import { type Assignment, runCases, type Script } from '../../core/model/assignment.js';
import { createJob, type Job } from '../../core/model/job.js';
import { type Input, inputText, isFault, type Recording, type Runner } from '../../core/model/recording.js';
import { jobFor } from '../../core/play/play.js';
import { markup } from '../../core/report/markup.js';
import { placeOf } from '../../core/report/options.js';
import { messageOf } from '../../core/support/errors.js';
import type { Course } from '../course.js';
import { element } from './dom.js';

const scriptedDraws = 2000;
const fine = 2 ** 24;
const mostShown = 20_000;

/** The script of a case, if it is a single run in which there is something to see. */
export function playableScript({ steps }: Assignment, stepId: string, name: string): Script | undefined {
  const cases = steps.filter(({ id }) => id === stepId).flatMap(runCases);
  const item = cases.find((other) => other.name === name);
  const script = item?.scripts.length === 1 && !item.generate ? item.scripts[0] : undefined;
  return script && (!script.call || script.turns.length > 1) ? script : undefined;
}

export const jobOfCase = (script: Script): Job => ({ ...jobFor(script), piped: undefined, collectFiles: false });

/** A game with real chance. It has the assignment's files for playing, or else those of its first whole run. */
export function freeJob({ assignment, playFiles }: Course): Job {
  const draws = Array.from({ length: scriptedDraws }, () => ({ index: Math.floor(Math.random() * fine), count: fine }));
  const scripts = assignment.steps.flatMap(runCases).flatMap((item) => item.scripts);
  const whole = scripts.find(({ call }) => !call);
  const own = {
    args: assignment.play.args,
    files: Object.fromEntries(playFiles.map(({ path, data }) => [path, data])),
  };
  const { args, files } = whole && own.args.length + playFiles.length === 0 ? jobFor(whole) : own;
  return createJob({ args, files, draws });
}

let games = 0;

export async function playByHand(title: string, runner: Runner, job: Job): Promise<void> {
  const game = ++games;
  const [dialog, screen] = [element<HTMLDialogElement>('player'), element('screen')];
  const [line, keys] = [element<HTMLInputElement>('line'), element<HTMLFieldSetElement>('keys')];
  const isOpen = (): boolean => game === games && dialog.open;
  const print = (text: string, typed?: string): void => {
    const box = typed !== undefined && markup`<kbd>${typed || ' '}</kbd>\n`;
    screen.insertAdjacentHTML('beforeend', markup`${text.slice(0, mostShown)}${box}`.text);
    screen.scrollTop = screen.scrollHeight;
  };
  const say = (text: string): void => element('player-status').replaceChildren(text);
  const ask = async (printed: string): Promise<Input | undefined> => {
    if (!isOpen()) return undefined;
    print(printed);
    say('The program waits for a line.');
    keys.disabled = false;
    line.focus();
    const input = await new Promise<Input | undefined>((resolve) => {
      element('typing').onsubmit = (event) => {
        event.preventDefault();
        resolve({ line: line.value });
      };
      element('end-input').onclick = () => resolve({ end: true });
      dialog.onclose = () => resolve(undefined);
    });
    line.value = '';
    if (input) print('', inputText(input));
    return input;
  };
  element('player-title').textContent = title;
  screen.replaceChildren();
  keys.disabled = true;
  say('Starting…');
  dialog.showModal();
  const recording = await runner.run(job, ask).catch(messageOf);
  if (!isOpen()) return;
  if (typeof recording !== 'string') print(`${recording.turns.at(-1)?.printed}${recording.stderr}`);
  say(typeof recording === 'string' ? recording : endingOf(recording));
  keys.disabled = true;
  element('close-player').focus();
}

function endingOf({ ending }: Recording): string {
  if (!isFault(ending)) return ending.kind === 'returned' ? 'The function returned.' : 'The program ended.';
  const at = 'frames' in ending ? ending.frames.at(-1) : 'at' in ending ? ending.at : undefined;
  return `${describeFault(ending).message}${at ? ` (${placeOf(at)})` : ''}`;
}
