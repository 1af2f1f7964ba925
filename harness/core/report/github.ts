import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { join } from 'pathe';
import { bytesOf } from '../model/file.js';
import type { Result } from '../model/result.js';
import { clip, oneLine } from '../support/text.js';
import { caseLines } from './case-text.js';
import { markup } from './markup.js';
import { pointsOf, type RenderOptions } from './options.js';
import { type Problem, problemsOf } from './problems.js';
import { renderText } from './text.js';

const mostPerLevel = 10;
const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent).replaceAll('##[', '## [');
const property = (text: string): string => data(oneLine(text)).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands: an annotation for each cause, and the report in a stretch where commands are off. */
export function renderGithub(result: Result, options: RenderOptions): string {
  const annotation =
    (level: string) =>
    ({ step, item }: Problem): string => {
      const { location } = item;
      const place = location
        ? `file=${property(join(options.folder ?? '', location.file))},line=${location.line},`
        : '';
      return `::${level} ${place}title=${property(`Step ${step.id}: ${item.name}`)}::${data(clip(caseLines(item, {}).join('\n'), 4000))}`;
    };
  const { costly, advice } = problemsOf(result);
  const report = renderText(result, { ...options, colour: false });
  // A text cannot hold its own hash, so nothing in it can turn commands back on.
  const token = bytesToHex(sha256(bytesOf(report))).slice(0, 32);
  const annotations = [
    ...costly.slice(0, mostPerLevel).map(annotation('error')),
    ...advice.slice(0, mostPerLevel).map(annotation('notice')),
  ];
  return [`::stop-commands::${token}`, `${report}::${token}::`, ...annotations, ''].join('\n');
}

/** Markdown for the job's summary. A `pre` block is read as HTML to its end, blank lines and all. */
export function githubSummary(result: Result, options: RenderOptions): string {
  const rows = result.steps.map(
    (step) =>
      markup`<tr><td>${step.id}</td><td>${oneLine(step.title)}</td><td>${pointsOf(step)}${step.byHand && ', marked by hand'}</td></tr>`,
  );
  const report = clip(renderText(result, { ...options, colour: false, verbose: true }), 100_000);
  return markup`<h2>${oneLine(result.title)}</h2>\n<table><tr><th>Step</th><th>Title</th><th>Score</th></tr>${rows}</table>\n\n<pre>${report}</pre>\n`
    .text;
}
