import type { Result } from '../model/result.js';
import { renderClassroom50 } from './classroom50.js';
import { renderGithub } from './github.js';
import { renderGradescope } from './gradescope.js';
import { renderHtml } from './html.js';
import { renderJunit } from './junit.js';
import type { RenderOptions } from './options.js';
import { redact, withoutTraces } from './redact.js';
import { renderTap } from './tap.js';
import { renderText } from './text.js';

/** JSON lets some codes through that a terminal would obey. */
export const renderJson = (data: object): string =>
  `${JSON.stringify(data, null, 2).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`)}\n`;

export const formats = {
  text: renderText,
  json: (result) => renderJson(withoutTraces(result)),
  html: renderHtml,
  junit: renderJunit,
  tap: renderTap,
  gradescope: renderGradescope,
  github: renderGithub,
  classroom50: renderClassroom50,
} satisfies Record<string, (result: Result, options: RenderOptions) => string>;

export type Format = keyof typeof formats;

/** The result as a report. Hidden cases show only their name and verdict, unless `showHidden` is set. */
export function renderResult(result: Result, format: Format = 'text', options: RenderOptions = {}): string {
  return formats[format](options.showHidden ? result : redact(result), options);
}
