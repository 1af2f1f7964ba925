/** The HTML of the students' page. harness/web/page/ is its script. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { type FileEntry, textFile } from '../../core/model/file.js';
import { allowing, Markup, markup, pageWithPolicy } from '../../core/report/markup.js';
import { packed } from '../../core/support/packed.js';
import { asset, packageFile } from '../../host/system/package.js';
import type { Course } from '../../web/course.js';

/** Workers and frames inherit it, so it is also what keeps a student's program off the network. */
const policyFor = (scripts: string[]): string[] => [
  "form-action 'none'",
  'img-src data:',
  'worker-src blob:',
  `script-src ${scripts.map(allowing).join(' ')} blob: 'unsafe-eval'`,
];

const gzippedPart = (name: string, gzipped: Buffer): Markup =>
  markup`<script type="application/gzip" data-part="${name}">${new Markup(gzipped.toString('base64'))}</script>\n`;
const part = ({ path, data }: FileEntry): Markup => gzippedPart(path, gzipSync(data));
const scriptPart = (name: string): Markup => gzippedPart(name, readFileSync(packageFile('dist', 'web', `${name}.gz`)));

const tabMarkup = (id: string, name: string, isShown: boolean): Markup =>
  markup`<button type="button" role="tab" id="${id}-tab" aria-controls="${id}" aria-selected="${String(isShown)}" tabindex="${isShown ? 0 : -1}">${name}</button>`;

const paneMarkup = (id: string, isShown: boolean, content: Markup): Markup =>
  markup`<div id="${id}" class="pane" role="tabpanel" aria-labelledby="${id}-tab" tabindex="0"${!isShown && markup` hidden`}>${content}</div>`;

const workMarkup = ({ starters: [{ files }] }: Course): Markup => markup`<section id="work" aria-label="Your work">
<div class="strip">
<div id="file-tabs" role="tablist" aria-label="Your files"></div>
<div class="tools">
<button type="button" id="choose">${files.length > 1 ? 'Choose files' : 'Choose a file'}</button>
<button type="button" id="download">Download</button>
<details id="more"><summary>More</summary><div class="menu">
<div><button type="button" id="choose-folder">Choose a folder</button><button type="button" id="new-file">New file</button><button type="button" id="remove-file" hidden>Remove</button></div>
<div id="starters"></div><div id="versions"></div>
</div></details>
<input type="file" id="files" multiple hidden>
</div>
</div>
<p id="trouble" role="alert"></p>
<div id="notice" role="status"></div>
<div id="editor"></div>
<div class="foot">
<p><span id="saved" role="status"></span> This page hands nothing in.</p>
<p id="keys-help">Esc, then Tab, leaves the editor.</p>
<button type="button" id="clear">Clear my work from this computer</button>
</div>
</section>`;

const resultsMarkup = markup`<div id="report"><div class="welcome">
<p class="message">Write your program, and press Check.</p>
<p>You will see which steps pass, and the first thing to fix, marked at its line. Check as often as you like.</p>
<p>If you use an editor of your own, drop your file, folder or zip on this page. Your files stay on this computer.</p>
</div></div>`;

const playerMarkup = markup`<div id="games" class="row"></div>
<div id="game" hidden>
<h2 id="player-title">Playing</h2>
<pre id="screen" role="log" aria-label="What the program prints" tabindex="0"></pre>
<form id="typing" class="row">
<input id="line" aria-label="Type a line" placeholder="Type a line" autocomplete="off" autocapitalize="off" spellcheck="false">
<button>Enter</button>
<button type="button" id="end-input">End the input</button>
</form>
<p id="player-status" role="status" tabindex="-1"></p>
<div class="row"><button type="button" id="step-through">Step through this game</button><span id="player-place"></span></div>
<div id="game-trace"></div>
</div>`;

/** The editor needs only the first two parts, so it starts before the browser has read the `runtime`. */
export function pageOf(course: Course, handout: Markup | undefined, runtime: FileEntry[]): string {
  const { title } = course.assignment;
  const boot = asset('web', 'boot.js');
  const first = [scriptPart('page.js'), part(textFile('course.json', packed(course)))];
  const licences = {
    path: 'THIRD-PARTY-LICENSES.txt',
    data: readFileSync(packageFile('dist', 'THIRD-PARTY-LICENSES.txt')),
  };
  const later = [scriptPart('grader.js'), ...[...runtime, licences].map(part)];
  const body = markup`<header>
<h1>${title}</h1>
<p id="status" role="status">Getting ready…</p>
<div id="score" role="status" aria-label="Score"></div>
<div class="tools">
<button type="button" id="check" aria-keyshortcuts="Control+Enter Meta+Enter"><span id="check-name">Check</span> <small aria-hidden="true"><span class="mod">Ctrl</span>+Enter</small></button>
<button type="button" id="stop" aria-disabled="true">Stop</button>
</div>
<noscript>This page needs JavaScript. Save it, and open the saved file in your browser.</noscript>
</header>
<main>
${workMarkup(course)}
<section id="side" aria-label="Beside your work">
<div class="strip"><div id="panes" role="tablist" aria-label="What to show">${handout && tabMarkup('handout', 'Handout', true)}${tabMarkup('results', 'Results', !handout)}${tabMarkup('player', 'Play', false)}</div></div>
${handout && paneMarkup('handout', true, handout)}
${paneMarkup('results', !handout, resultsMarkup)}
${paneMarkup('player', false, playerMarkup)}
<details id="about" class="foot"><summary>Licences of the software in this page</summary><pre id="licences" tabindex="0"></pre></details>
</section>
</main>
${first}<script>${new Markup(boot)}</script>
${later}`;
  const style = ['page.css', 'editor.css', 'panes.css'].map((name) => asset('web', name)).join('');
  return pageWithPolicy(title, body, style, policyFor([boot, asset('web', 'frame.js')]));
}
