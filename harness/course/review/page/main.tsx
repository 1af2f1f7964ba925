/** Keeps the page in step with the folder, which other tabs and commands change too. */
import { render } from 'preact';
import '../../../core/report/assets/trace-viewer.js';
import type { MarkingView } from '../marking/shapes.js';
import type { ClassView } from '../shapes.js';
import { ask } from './api.js';
import { App, isMarking } from './app.js';
import { here } from './state.js';

const pollMs = 1500;
let view: ClassView | undefined;
let marking: MarkingView | undefined;
let shownProblem: string | undefined;
let pending = Promise.resolve();

async function refresh(): Promise<void> {
  const [oldView, oldMarking] = [view, marking];
  let problem: string | undefined;
  try {
    const revision = view ? await ask<string>('revision') : '';
    if (marking?.revision !== revision) marking = await ask<MarkingView>('marking');
    // The class's mistakes take long to work out, and marking shows none of them.
    if (!view || (view.revision !== revision && !isMarking(here().tab))) view = await ask<ClassView>('class');
    if (view === oldView && marking === oldMarking && !shownProblem) return;
  } catch (error) {
    problem = (error as Error).message;
  }
  shownProblem = problem;
  if (view) document.title = `${view.title}: review`;
  render(
    view && marking ? (
      <App view={view} marking={marking} problem={problem} reload={reload} />
    ) : (
      <p class="problem">{problem}</p>
    ),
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
