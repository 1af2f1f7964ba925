/** The trace viewer, as markup. assets/trace-viewer.js brings it to life in any page that has that script. */
import { cutWords, eventOf, gapOf } from '../feedback/trace.js';
import type { TraceView } from '../model/result.js';
import { inert } from '../support/text.js';
import { codeMarkup } from './code-view.js';
import { Markup, markup } from './markup.js';

function dataOf(view: TraceView): Markup {
  const steps = view.steps.map((step, index) => ({
    ...{ call: step.call, line: step.line, unset: step.unset, output: step.output },
    set: step.set && Object.entries(step.set),
    says: eventOf(step, view),
    gap: view.cut && index === view.steps.length - 1 ? cutWords : step.gap && `${gapOf(step)} before this step`,
  }));
  const calls = view.calls.map((call) => ({ ...call, file: view.files.findIndex(({ path }) => path === call.file) }));
  const json = JSON.stringify({ calls, steps }, (_, value) => (typeof value === 'string' ? inert(value) : value));
  // With no `<`, nothing in it can end its element.
  return new Markup(json.replaceAll('<', '\\u003c'));
}

export function traceMarkup(view: TraceView): Markup {
  const button = (name: string, text: string): Markup => markup`<button type="button" name="${name}">${text}</button>`;
  const files = view.files.map(
    ({ path, text }) =>
      markup`<figure class="file"><figcaption>${path}</figcaption>${codeMarkup(path, text, { label: `The code in ${path}` })}</figure>`,
  );
  return markup`<details class="trace"><summary>Step through this run</summary><trace-viewer>
<p class="inert">To step through it, save this page and open it in a browser.</p>
<div class="controls">${button('first', 'First')}${button('back', '← Back')}${button('next', 'Next →')}${button('last', 'Last')}<input type="range" aria-label="Step" min="1" max="${view.steps.length}" value="1"></div>
<p class="now" role="status"></p>
<div class="sides">${files}<div class="state"><table><caption></caption><tbody></tbody></table>
<figure class="output"><figcaption>Output so far</figcaption><pre tabindex="0"><samp></samp></pre></figure></div></div>
<script type="application/json">${dataOf(view)}</script></trace-viewer></details>`;
}
