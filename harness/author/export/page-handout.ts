/** The handout as a page shows it: with its pictures and the files that it links to, since none lie beside a page. */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import MarkdownIt from 'markdown-it';
import type { Assignment, Case } from '../../core/model/assignment.js';
import { sameBytes } from '../../core/model/file.js';
import { Markup, markup } from '../../core/report/markup.js';
import { decode, unreadableLine } from '../../core/support/decode.js';
import { readHandout } from './handout.js';

const mostMiB = 5;
const shortCell = 60;
const pictureTypes = ['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif', 'bmp', 'svg'];

function holds(folder: string | undefined, file: string): boolean {
  const way = folder && existsSync(folder) ? relative(realpathSync(folder), file) : '..';
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether a file tells of the solution or of a hidden case. What students are given anyway does not. */
function isSecret(file: string, { folder, starter, provided, play, reference, steps }: Assignment): boolean {
  if ([starter, provided, play.files].some((given) => holds(given, file))) return false;
  if (
    [join(folder, 'assignment.yaml'), ...steps.map((step) => step.file), ...Object.values(reference ?? {})].some(
      (path) => holds(path, file),
    )
  )
    return true;
  const data = readFileSync(file);
  const isData = (other: unknown): boolean => other instanceof Uint8Array && sameBytes(data, other);
  const uses = (item: Case): boolean =>
    'tests' in item
      ? [item.tests.correct, ...item.tests.faulty].flat().some((entry) => isData(entry.data))
      : 'scripts' in item &&
        item.scripts.some(
          ({ paths = {}, files, filesAfter }) =>
            Object.values(paths).some((path) => path && holds(join(folder, path), file)) ||
            [...Object.values(files), ...Object.values(filesAfter).flatMap(Object.values)].some(isData),
        );
  const users = steps.flatMap(({ cases }) => cases).filter(uses);
  return users.length > 0 && users.every((item) => item.hidden || 'tests' in item);
}

/** The file at an address of the handout's, or why the page cannot hold it. */
function fileAt(address: string, assignment: Assignment): { name: string; base64: string } | string {
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(address)) return 'a page opens no connection';
  const path = resolve(assignment.folder, new MarkdownIt().utils.lib.mdurl.decode(address.replace(/[?#].*/, ''), ''));
  if (!existsSync(path)) return 'there is no such file';
  const file = realpathSync(path);
  if (!holds(assignment.folder, file)) return "it lies outside the assignment's folder";
  if (!statSync(file).isFile()) return 'it is a folder';
  if (statSync(file).size > mostMiB * 2 ** 20) return `it is larger than ${mostMiB} MiB`;
  if (isSecret(file, assignment)) return 'it would give away the solution or a hidden case';
  return { name: basename(path), base64: readFileSync(file, 'base64') };
}

/** As GitHub makes it of a heading. The start keeps it apart from the page's own ids. */
const anchorOf = (text: string): string =>
  `handout-${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')}`;

/** HTML in a handout stays text. Its title is left to the page's own. `warn` hears of what is left out. */
export function handoutOf(assignment: Assignment, warn: (text: string) => void): Markup | undefined {
  const data = readHandout(assignment);
  if (!data) return undefined;
  const line = unreadableLine(data);
  if (line) warn(`Line ${line} of handout.md is not saved as UTF-8, so the page loses some letters. Save it as UTF-8.`);
  const markdown = new MarkdownIt();
  const { rules } = markdown.renderer;
  const leaveOut = (what: string, address: string, why: string): void =>
    warn(`The page leaves out the handout's ${what} ${markdown.normalizeLinkText(address)}: ${why}.`);

  rules.image = (tokens, index, options, env, renderer) => {
    const token = tokens[index];
    const [address, text] = [
      String(token?.attrGet('src')),
      renderer.renderInlineAsText(token?.children ?? [], options, env),
    ];
    if (address.startsWith('data:')) return markup`<img src="${address}" alt="${text}">`.text;
    const ending = extname(address.replace(/[?#].*/, ''))
      .slice(1)
      .toLowerCase();
    const file = fileAt(address, assignment);
    const type = { jpg: 'jpeg', svg: 'svg+xml' }[ending] ?? ending;
    if (typeof file === 'object' && pictureTypes.includes(ending))
      return markup`<img src="data:image/${type};base64,${new Markup(file.base64)}" alt="${text}">`.text;
    leaveOut('picture', address, typeof file === 'string' ? file : 'a browser cannot show that kind');
    const words = `[Picture${text && `: ${text}`}]`;
    return (/^https?:/i.test(address) ? markup`<a target="_blank" href="${address}">${words}</a>` : markup`${words}`)
      .text;
  };
  rules.link_open = (tokens, index) => {
    const address = String(tokens[index]?.attrGet('href'));
    if (address.startsWith('#'))
      return markup`<a href="#${anchorOf(markdown.normalizeLinkText(address.slice(1)))}">`.text;
    // A link must not take the page's place.
    if (/^(https?|mailto):/i.test(address)) return markup`<a target="_blank" href="${address}">`.text;
    const file = fileAt(address, assignment);
    if (typeof file === 'object')
      return markup`<a download="${file.name}" href="data:application/octet-stream;base64,${new Markup(file.base64)}">`
        .text;
    leaveOut('link to', address, file);
    return '<a>';
  };
  rules.heading_open = (tokens, index) =>
    markup`<${tokens[index]?.tag} id="${anchorOf(tokens[index + 1]?.content ?? '')}">`.text;
  rules.text = (tokens, index) => {
    const text = tokens[index]?.content ?? '';
    if (/<img\s/i.test(text))
      warn('The page shows an <img> of the handout as text. Write it as ![what it shows](file.png).');
    return markdown.utils.escapeHtml(text);
  };
  // In a narrow column, a call may break after its bracket.
  rules.code_inline = (tokens, index) =>
    markup`<code>${tokens[index]?.content}</code>`.text.replace(/\((?=\w)/g, '(<wbr>');
  // On a phone, a last column of sentences goes below the others.
  rules.table_open = (tokens, index) => {
    const own = tokens.slice(
      index,
      tokens.findIndex(({ type }, at) => at > index && type === 'table_close'),
    );
    const isWordy = own.some(({ content }, at) => content.length > shortCell && own[at + 2]?.type === 'tr_close');
    return `<div class="table${isWordy ? ' wordy' : ''}" tabindex="0"><table>`;
  };
  rules.table_close = () => '</table></div>';
  const tokens = markdown.parse(decode(data), {});
  // A heading is three tokens.
  const html = markdown.renderer.render(tokens.slice(tokens[0]?.tag === 'h1' ? 3 : 0), markdown.options, {});
  return new Markup(html.replaceAll('<pre>', '<pre tabindex="0">'));
}
