/** The script of the students' page. */

import { explain, explainStep } from '../../core/feedback/explain.js';
import { buildOrder } from '../../core/grade/abilities.js';
import { Grader } from '../../core/grade/grader.js';
import { textOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Submission } from '../../core/model/submission.js';
import { lazily } from '../../core/play/lazy-runner.js';
import { markup } from '../../core/report/markup.js';
import { openDocuments } from '../../core/submission/documents.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { withProvided } from '../../core/submission/provided.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { unpacked } from '../../core/support/packed.js';
import type { Course } from '../course.js';
import { type Choice, ofDrop, ofFiles, pick } from './choose.js';
import { element, show } from './dom.js';
import { parserFor, platformOf, readPart, workers } from './platform.js';
import { freeJob, jobOfCase, playableScript, playByHand } from './play.js';
import { progressMarkup, reportMarkup } from './report.js';
import { readUpload } from './upload.js';

const loaded = readPart('course.json').then((data) => {
  const course = unpacked<Course>(textOf(data));
  return { course, grader: new Grader(course.assignment, course.files, platformOf(course)) };
});

let chosen: Choice | undefined;
/** Only the latest check may write to the page. */
let checks = 0;

function tell(state: 'ready' | 'checking' | 'checked' | 'refused', text: string): void {
  document.body.dataset.state = state;
  element('status').textContent = text;
}

function refuse(error: unknown): void {
  if (error instanceof UsageError) tell('refused', error.message);
  else if (error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name))
    tell('refused', 'The file has changed or moved, so this browser needs you to choose it again.');
  else tell('refused', `stepgrade itself went wrong: ${messageOf(error)} Try a recent Chrome or Edge.`);
}

async function submissionOf(choice: Choice): Promise<Submission> {
  const upload = await readUpload(choice);
  const { programs } = (await loaded).course.assignment;
  return prepareSubmission(openDocuments(upload, programs), programs, parserFor);
}

async function check(choice: Choice): Promise<void> {
  const number = ++checks;
  const isLatest = (): boolean => number === checks;
  chosen = choice;
  tell('checking', 'Checking…');
  show('report', markup``);
  element('again').hidden = false;
  element('play').hidden = true;
  try {
    const { course, grader } = await loaded;
    const own = await submissionOf(choice);
    const result = await grader.grade(
      own,
      undefined,
      (steps) => isLatest() && show('report', progressMarkup(steps.map(explainStep))),
    );
    if (!isLatest()) return;
    show('report', reportMarkup(explain(result), own, course));
    tell('checked', `Checked ${own.program.main} at ${new Date().toLocaleTimeString()}.`);
    element('play').hidden = false;
  } catch (error) {
    if (isLatest()) refuse(error);
  }
}

/** Without a handle, a browser refuses to read a file that has changed. */
async function checkAgain(choice: Choice): Promise<void> {
  try {
    for (const { file } of await choice()) await file.slice(0, 1).arrayBuffer();
  } catch (error) {
    refuse(error);
    return pick('files', check);
  }
  return check(choice);
}

async function playOwn(title: string, job: Job, name?: string): Promise<void> {
  const { course } = await loaded;
  // The file may have been saved again since it was checked.
  const submission = await (chosen && submissionOf(chosen).catch(refuse));
  if (!submission) return;
  const own = submission.others?.find(({ program }) => program.name === name) ?? submission;
  const order = buildOrder(course.assignment, withProvided(own, course.files.provided));
  await playByHand(
    title,
    lazily(() => workers.open(order)),
    job,
  );
}

const input = element<HTMLInputElement>('files');
input.onchange = () => {
  if (input.files?.length) check(ofFiles(input.files));
  // The same file can then be chosen again.
  input.value = '';
};
element('choose').onclick = () => pick('files', check);
element('choose-folder').onclick = () => pick('folder', check);
element('again').onclick = () => chosen && checkAgain(chosen);
element('play').onclick = async () => playOwn('Your program', freeJob((await loaded).course));
element('close-player').onclick = () => element<HTMLDialogElement>('player').close();
document.getElementById('play-reference')?.addEventListener('click', async () => {
  const { course, grader } = await loaded;
  await playByHand('A correct program', (await grader.referenceOf().open()).runner, freeJob(course));
});
element('report').onclick = async ({ target }) => {
  const { step = '', case: name = '' } = (target as HTMLElement).dataset;
  const { assignment } = (await loaded).course;
  const script = playableScript(assignment, step, name);
  const program = assignment.steps.find(({ id }) => id === step)?.program;
  if (script) await playOwn(`Step ${step}: ${name}`, jobOfCase(script), program);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) ofDrop(event.dataTransfer).then(check);
};
// A file may have been chosen while the page was still loading.
if (input.files?.length) check(ofFiles(input.files));

loaded
  .then(({ course }) => Promise.all(course.assignment.programs.map((program) => workers.warm(program))))
  .then(() => checks === 0 && tell('ready', 'Ready.'), refuse);
