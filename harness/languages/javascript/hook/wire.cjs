// Frames to the harness, and its answers. See harness/run/protocol.ts.
const { readSync, writeSync } = require('node:fs');
const { sep } = require('node:path');
const { fileURLToPath } = require('node:url');

/** @param {string} name @returns {string} */
function takeVariable(name) {
  const value = process.env[`STEPGRADE_${name}`] ?? '';
  delete process.env[`STEPGRADE_${name}`];
  return value;
}

const token = takeVariable('TOKEN');
const folder = process.cwd() + sep;
const leave = process.reallyExit.bind(process);
const { stringify } = JSON;
let lastPlace = '';

/** Retries a call on a descriptor that someone has made non-blocking. @param {() => number} call */
function blocking(call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (error.code !== 'EAGAIN') return leave(0);
    }
  }
}

/** @param {number} descriptor @param {Buffer} data */
function write(descriptor, data) {
  for (let done = 0; done < data.length; ) done += blocking(() => writeSync(descriptor, data, done));
}

const encode = (/** @type {object} */ frame) => Buffer.from(`\0${token}${stringify(frame)}\n`);
const send = (/** @type {object} */ frame) => write(1, encode(frame));

/** @param {Buffer} data */
function print(data) {
  const at = here();
  const place = at ? `${at.file}:${at.line}` : lastPlace;
  write(1, place === lastPlace ? data : Buffer.concat([encode({ t: 'at', at }), data]));
  lastPlace = place;
}

/** @param {object} frame @returns {string} the answer, with its newline */
function ask(frame) {
  send(frame);
  lastPlace = '';
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const buffer = Buffer.allocUnsafe(4000);
    chunks.push(buffer.subarray(0, blocking(() => readSync(0, buffer)) || leave(0)));
  }
  const line = Buffer.concat(chunks).toString();
  return line === `${token}\n` ? leave(0) : line;
}

/** @param {object} fault */
function fail(fault) {
  send({ t: 'fault', fault });
  leave(1);
}

/** The student's frames in a stack trace, the innermost first. @param {string} stack */
function framesIn(stack) {
  return [...stack.matchAll(/^ +at (?:async )?(?:(.*?) \()?(.+?):(\d+):\d+\)?$/gm)].flatMap(([, name, where, line]) => {
    const path = where.startsWith('file:') ? fileURLToPath(where) : where;
    if (!path.startsWith(folder) || path.includes('node_modules')) return [];
    const own = name?.replace(/^(Object|Module)\.| \[as .*/g, '');
    return [
      {
        file: path.slice(folder.length).replaceAll(sep, '/'),
        line: Number(line),
        function: own === '<anonymous>' ? undefined : own,
      },
    ];
  });
}

/** The student's statement that is running. */
const here = () => framesIn(String(new Error().stack))[0];

Error.stackTraceLimit = 24;
module.exports = {
  takeVariable,
  write,
  send,
  print,
  ask,
  fail,
  leave,
  framesIn,
  here,
  forgetPlace: () => {
    lastPlace = '';
  },
};
