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

/** A page that needs nothing from elsewhere, and may run no script but its own. */
export function page(title: string, body: Markup, style: string, script = ''): string {
  const scripts = script && `; script-src 'sha256-${btoa(String.fromCharCode(...sha256(bytesOf(script))))}'`;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scripts}">
<title>${title}</title>
<style>${new Markup(pageStyle + style)}</style>
<main>${body}</main>${new Markup(script && `<script>${script}</script>`)}
</html>
`.text;
}
