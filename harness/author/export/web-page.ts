/** The HTML of the students' page. harness/web/page/ is its script. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import MarkdownIt from 'markdown-it';
import { programNames } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import { Markup, markup, pageStyle } from '../../core/report/markup.js';
import { listOf } from '../../core/support/text.js';
import { asset, packageFile } from '../../host/system/package.js';
import type { Course } from '../../web/course.js';

/** Workers and frames inherit it, so it is also what keeps a student's program off the network. */
function policyFor(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  return `default-src 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; worker-src blob:; script-src ${hashes.join(' ')} blob: 'unsafe-eval'`;
}

/** HTML in a handout stays text. Its title is left to the page's own. */
function handoutMarkup(text: string): Markup {
  const html = new MarkdownIt().render(text.replace(/^# .*\n/, ''));
  // The page has no files beside it, and a link must not take its place.
  const linked = html
    .replace(/<a href="(?!https?:|mailto:)[^"]*"/g, '<a')
    .replaceAll('<a href', '<a target="_blank" href');
  return new Markup(linked.replaceAll('<pre>', '<pre tabindex="0">'));
}

export function pageOf({ assignment, reference }: Course, handout: string | undefined, parts: FileEntry[]): string {
  const { title, programs } = assignment;
  // In HTML, the start of a comment would change where the script ends.
  const script = readFileSync(packageFile('dist', 'web', 'page.js'), 'utf8').replaceAll('<!--', '\\x3C!--');
  const wanted = programNames(programs).flatMap((name) => {
    const program = programs.find((other) => other.name === name);
    return program ? [program.main, ...program.files] : [];
  });
  const packed = parts.map(
    ({ path, data }) =>
      markup`<script type="application/gzip" data-part="${path}">${new Markup(gzipSync(data).toString('base64'))}</script>\n`,
  );
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policyFor([script, asset('web', 'frame.js')])}">
<title>${title}: check your work</title>
<style>${new Markup(pageStyle + asset('web', 'page.css'))}</style>
<main>
<h1>${title} <small>check your work</small></h1>
<div class="card drop">
<p>Drop <b>${listOf(wanted, 'and')}</b> here, or a folder or zip with your work. Your files stay on this computer.</p>
<div class="row">
<button type="button" id="again" hidden>Check again</button>
<button type="button" id="choose">${wanted.length > 1 ? 'Choose files' : 'Choose a file'}</button>
<button type="button" id="choose-folder">Choose a folder</button>
<button type="button" id="play" hidden>Play your program</button>
${reference && markup`<button type="button" id="play-reference">Play a correct program</button>`}
<input type="file" id="files" multiple hidden>
</div>
${!reference && markup`<p class="remarks">On this page, one mistake can fail several steps. So your final score can be higher.</p>`}
<p id="status" role="status">Getting ready…</p>
<noscript>This page needs JavaScript. Save it, and open the saved file in your browser.</noscript>
</div>
${handout && markup`<details class="card handout"><summary>The handout</summary>${handoutMarkup(handout)}</details>`}
<div id="report"></div>
<dialog id="player" aria-labelledby="player-title">
<h2 id="player-title">Play</h2>
<pre id="screen" role="log" aria-label="What the program prints" tabindex="0"></pre>
<form id="typing"><fieldset class="row" id="keys">
<label for="line">Type a line</label>
<input id="line" autocomplete="off" autocapitalize="off" spellcheck="false">
<button>Enter</button>
<button type="button" id="end-input">End the input</button>
</fieldset></form>
<p id="player-status" role="status"></p>
<button type="button" id="close-player">Close</button>
</dialog>
<footer>
<a href="#licences">Licences of the software in this page</a>
<pre id="licences" tabindex="0">${readFileSync(packageFile('dist', 'THIRD-PARTY-LICENSES.txt'), 'utf8')}</pre>
</footer>
</main>
${packed}<script>${new Markup(script)}</script>
</html>
`.text;
}
