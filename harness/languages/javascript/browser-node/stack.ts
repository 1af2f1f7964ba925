/** Takes the place of hook/stack.cjs, which uses what only Node has. It reads the stacks of Chromium and of Firefox. */
import type { Place, StackFrame } from '../../../core/model/location.js';

const OwnError = Error;
const mostCallers = 4;
const ownFrame = /^(?: +at (?:async )?(?:(.*?) \()?|(?:async\*)?(.*?)@)\/box\/work\/(.+?):(\d+):\d+\)?$/gm;

/** The innermost comes last. */
export function framesOf(error: { stack?: unknown } | undefined): StackFrame[] {
  const frames = [...String(error?.stack).matchAll(ownFrame)].map(([, inV8, elsewhere, path = '', line]) => {
    const name = (inV8 ?? elsewhere)?.replace(/^new | \[as .*/g, '').replace(/.*[./]/, '');
    const isNamed = name && name !== 'eval' && !name.includes('<');
    const file = decodeURI(path).replace(/(\.[cm]?ts)\.[cm]js$/, '$1');
    return { file, line: Number(line), function: isNamed ? name : undefined };
  });
  return frames.reverse();
}

export function here(): Place | undefined {
  const [first, ...callers] = framesOf(new OwnError()).reverse();
  return first && callers.length > 0 ? { ...first, callers: callers.slice(0, mostCallers) } : first;
}

export function lineHere(): Place | undefined {
  const place = here();
  return place && { file: place.file, line: place.line };
}

// The frames of the hook and of the libraries must not push the student's out.
Error.stackTraceLimit = 40;
