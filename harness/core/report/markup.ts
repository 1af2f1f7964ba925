import { sha256 } from '@noble/hashes/sha2.js';
import { bytesOf } from '../model/file.js';
import { inert } from '../support/text.js';
import codeStyle from './assets/code.css?raw';
import reportStyle from './assets/page.css?raw';
import traceStyle from './assets/trace.css?raw';

/** What every page needs in order to show a case. */
export const pageStyle = reportStyle + codeStyle + traceStyle;

/** Markup that is safe as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | Content[];
const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  return content === false || content === undefined
    ? ''
    : inert(String(content)).replace(/[&<>"']/g, (char) => entities[char] as string);
}

/** A template for HTML or XML, in which every value is text unless it is `Markup`. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(''));
}

/** What a content security policy must name in order to allow this script. */
export const allowing = (script: string): string => `'sha256-${btoa(String.fromCharCode(...sha256(bytesOf(script))))}'`;

/** A page that needs nothing from elsewhere. It may do nothing but what the directives in `policy` allow. */
export function pageWithPolicy(title: string, body: Markup, style: string, policy: string[]): string {
  const directives = ["default-src 'none'", "style-src 'unsafe-inline'", ...policy];
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Markup(directives.join('; '))}">
<title>${title}</title>
<style>${new Markup(pageStyle + style)}</style>
${body}
</html>
`.text;
}

/** A page that may run no script but its own. */
export function page(title: string, body: Markup, style: string, script = ''): string {
  const whole = markup`<main>${body}</main>${new Markup(script && `<script>${script}</script>`)}`;
  return pageWithPolicy(title, whole, style, script ? [`script-src ${allowing(script)}`] : []);
}
