// Finds the student's own statements on the stack.
const { sep } = require('node:path');
const { fileURLToPath } = require('node:url');

const folder = process.cwd() + sep;
const OwnError = Error;
const { captureStackTrace } = Error;
const mostFrames = { looked: 24, callers: 4 };
/** @type {Map<string, string | undefined>} */
const files = new Map();

/** @param {string} where a path or a URL @returns {string | undefined} the student's name for it */
function fileOf(where) {
  if (!files.has(where)) {
    const path = where.startsWith('file:///') ? fileURLToPath(where) : where;
    const relative = path.slice(folder.length).replaceAll(sep, '/');
    const isOwn = path.startsWith(folder) && !relative.includes('node_modules/');
    // ../source/typescript.ts writes what it makes of a.ts to a.ts.cjs or a.ts.mjs, line for line.
    files.set(where, isOwn ? relative.replace(/(\.[cm]?ts)\.[cm]js$/, '$1') : undefined);
  }
  return files.get(where);
}

/** @param {string} where @param {number} line @param {string | null | undefined} name */
function frameAt(where, line, name) {
  const file = fileOf(where);
  const own = name?.replace(/^new | \[as .*/g, '').replace(/.*\./, '');
  return file && line > 0 ? [{ file, line, function: own && own !== '<anonymous>' ? own : undefined }] : [];
}

/** @param {any} error @returns {import('./portable/link.cjs').Place[]} the innermost last */
function framesOf(error) {
  const stack = String(error?.stack);
  // An error in the text of a file, or in what it imports, has its place in a line of its own before the rest.
  const [, where, line] = /^(.+):(\d+)\n.*\n.*\n\n?SyntaxError/.exec(stack) ?? [];
  const called = [...stack.matchAll(/^ +at (?:async )?(?:(.*?) \()?(.+?):(\d+):\d+\)?$/gm)];
  const frames = called.flatMap(([, name, path, number]) => frameAt(path, Number(number), name));
  return [...(where ? frameAt(where, Number(line), undefined) : []), ...frames].reverse();
}

const asSites = (_, sites) => sites;

/** @returns {import('./portable/link.cjs').Place | undefined} the student's statement that is running */
function here() {
  // Call sites cost much less than the text of a stack.
  const { prepareStackTrace, stackTraceLimit } = OwnError;
  const holder = {};
  OwnError.prepareStackTrace = asSites;
  OwnError.stackTraceLimit = mostFrames.looked;
  let sites;
  try {
    captureStackTrace(holder, here);
    sites = holder.stack;
  } finally {
    OwnError.prepareStackTrace = prepareStackTrace;
    OwnError.stackTraceLimit = stackTraceLimit;
  }
  const frames = [];
  for (const site of Array.isArray(sites) ? sites : []) {
    const where = site.getFileName() ?? '';
    if (frames.length <= mostFrames.callers && fileOf(where))
      frames.push(...frameAt(where, site.getLineNumber(), site.getFunctionName()));
  }
  const [first, ...callers] = frames;
  return callers.length > 0 ? { ...first, callers } : first;
}

/** The same, with only its file and line. */
function lineHere() {
  const place = here();
  return place && { file: place.file, line: place.line };
}

// The hook's frames must not push the student's out of an error's stack.
Error.stackTraceLimit = mostFrames.looked;
module.exports = { fileOf, framesOf, here, lineHere };
