/** A trace as `stepgrade trace` prints it. */
import { cutWords, eventOf, gapOf } from '../feedback/trace.js';
import type { TraceView, ViewStep } from '../model/result.js';
import { clip, oneLine } from '../support/text.js';

const widestCode = 44;
const deepest = 6;

/** Each step in full, with every variable after its line ran. */
export function traceData({ calls, steps, cut }: TraceView): { steps: { line: number }[]; cut: true | undefined } {
  const known: Record<string, string>[] = [];
  const whole = steps.map(({ call, line, kind = 'line', set, unset = [], ...more }) => {
    const entries = Object.entries({ ...known[call], ...set }).filter(([name]) => !unset.includes(name));
    known[call] = Object.fromEntries(entries);
    const { file, ...place } = calls[call] ?? {};
    return { file, line, variables: known[call], kind, ...place, ...more };
  });
  return { steps: whole, cut };
}

function effectsOf(step: ViewStep, view: TraceView): string[] {
  const shown = (text: string): string => JSON.stringify(clip(text, 80));
  const talk = (step.gap ? [] : (step.output ?? [])).flatMap(({ printed, typed }) => [
    printed && `prints ${shown(printed)}`,
    typed !== undefined && `reads ${shown(typed)}`,
  ]);
  const values = Object.entries(step.set ?? {}).map(([name, text]) => `${name} = ${text}`);
  const event = eventOf(step, view);
  const all = step.kind === 'call' ? [event, ...values] : [...talk, ...values, event];
  return all.flatMap((text) => (text ? oneLine(text) : []));
}

/** What does not fit in `width` goes on in the rows below. */
export function traceTable(view: TraceView, width: number): string {
  const sources = new Map(view.files.map(({ path, text }) => [path, text.split('\n')]));
  const rows = view.steps.map((step) => {
    const { file = '', depth = 0 } = view.calls[step.call] ?? {};
    const source = sources.get(file)?.[step.line - 1]?.replaceAll('\t', '    ') ?? '';
    const indent = ' '.repeat(source.search(/\S|$/) / 2);
    return {
      place: sources.size > 1 ? `${oneLine(file)}:${step.line}` : String(step.line),
      code: clip('│ '.repeat(Math.min(depth, deepest)) + indent + oneLine(source.trim()), widestCode),
      effects: effectsOf(step, view),
      gap: gapOf(step),
    };
  });
  const all = [{ place: 'Line', code: 'Code', effects: ['After it ran'], gap: undefined }, ...rows];
  const placeWidth = Math.max(...all.map(({ place }) => place.length));
  const codeWidth = Math.max(...all.map(({ code }) => code.length));
  const left = (place = '', code = ''): string => `${place.padStart(placeWidth)}  ${code.padEnd(codeWidth)}  `;
  const lines = all.flatMap(({ place, code, effects, gap }) => {
    const [first = '', ...more] = packed(effects, width - left().length);
    return [...(gap ? [left('⋮', gap)] : []), left(place, code) + first, ...more.map((text) => left() + text)];
  });
  return [...lines, ...(view.cut ? [left('⋮', cutWords)] : [])].map((line) => `${line.trimEnd()}\n`).join('');
}

function packed(parts: string[], width: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = `${lines.at(-1)}; ${part}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines;
}
