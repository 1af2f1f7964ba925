/** Keeps the page in step with the folder, which other tabs and commands change too. */
import { render } from 'preact';
import '../../../core/report/assets/trace-viewer.js';
import type { ClassView } from '../shapes.js';
import { ask } from './api.js';
import { App } from './app.js';

const pollMs = 1500;
let view: ClassView | undefined;
let shownProblem: string | undefined;
let pending = Promise.resolve();

async function refresh(): Promise<void> {
  let problem: string | undefined;
  try {
    if (view?.revision !== (view ? await ask<string>('revision') : '')) view = await ask<ClassView>('class');
    else if (!shownProblem) return;
  } catch (error) {
    problem = (error as Error).message;
  }
  shownProblem = problem;
  if (view) document.title = `${view.title}: review`;
  render(
    view ? <App view={view} problem={problem} reload={reload} /> : <p class="problem">{problem}</p>,
    document.body,
  );
}

/** One at a time, so that an older answer never replaces a newer. */
function reload(): Promise<void> {
  pending = pending.then(refresh);
  return pending;
}

for (;;) {
  await reload();
  await new Promise((resolve) => setTimeout(resolve, pollMs));
}
