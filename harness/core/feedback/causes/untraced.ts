import type { Location } from '../../model/location.js';
import type { Warning } from '../../model/recording.js';
import type { PrintedCause, SourceCause } from '../../model/untraced-cause.js';
import { oneLine } from '../../support/text.js';
import { lineName } from '../faults.js';
import { quote } from '../wording.js';
import type { CauseWords, Wordings } from './phrases.js';

const Line = (at: Location): string => lineName(at).replace('l', 'L');
const decimalsOf = (number: string): number => number.split('.')[1]?.length ?? 0;
const decimals = (count: number): string => (count === 1 ? '1 decimal' : `${count || 'no'} decimals`);

const passes = {
  early: ['starts one pass too early', 'is printed first'],
  late: ['starts one pass too late', 'is never printed'],
  long: ['makes one pass too many', 'is printed last'],
  short: ['stops one pass too soon', 'is never printed'],
};

const warnings: Record<Warning['kind'], (...details: string[]) => CauseWords> = {
  format: (format, wanted, given) => ({
    message: `has ${format}, which is for ${wanted}, but the value that goes with it is ${given}.`,
    cause: 'has a format that does not fit its value',
  }),
  address: (format) => ({
    message: `reads with ${format}, which needs the address of a variable: put & before its name.`,
    cause: 'reads into a variable with no &',
  }),
  'no-value': (format) => ({
    message: `has ${format}, but no value to go with it.`,
    cause: 'has a format with no value',
  }),
  'assigns-in-test': () => ({
    message: 'has = in a condition, which sets the variable. To compare, write ==.',
    cause: 'has = for == in a condition',
  }),
  'chained-comparison': () => ({
    message: 'compares three values at once, so the third is compared with 0 or 1. Join two comparisons with &&.',
    cause: 'compares three values at once',
  }),
  'compares-addresses': () => ({
    message: 'compares where two strings lie, and not their letters. Use strcmp.',
    cause: 'compares strings with ==',
  }),
  'long-character': () => ({
    message: 'has several characters between single quotes, which hold only one.',
    cause: 'has several characters in single quotes',
  }),
  'size-of-pointer': (name) => ({
    message: `takes sizeof ${name}, but a parameter is only a pointer, whatever the array's size. Pass the length too.`,
    cause: 'takes sizeof of an array parameter',
  }),
};

export const untraced: Wordings<PrintedCause | SourceCause> = {
  'unasked-text': ({ at, text }) => ({
    message: `${Line(at)} prints ${quote(text)}, which no case asks for. Print only what the task says, with no prompts or labels of your own.`,
    cause: 'prints text that is not asked for',
  }),
  'needless-print': ({ at, test }) => ({
    message: `The output would be right without what ${lineName(at)} prints.${test ? ` The test on ${lineName(test)} lets that run here.` : ''}`,
    cause: 'runs a print that does not belong',
  }),
  'printing-loop': ({ at, problem, text }) =>
    problem === 'every-pass'
      ? {
          message: `${Line(at)} prints on every pass of its loop, but only the last result belongs: print after the loop.`,
          cause: 'prints inside a loop what belongs after it',
        }
      : {
          message: `The loop on ${lineName(at)} ${passes[problem][0]}, so ${quote(text)} ${passes[problem][1]}.`,
          cause: `has a loop that ${passes[problem][0]}`,
        },
  'number-format': ({ at, actual, expected }) =>
    decimalsOf(actual) === decimalsOf(expected)
      ? {
          message: `The value is right, but ${lineName(at)} writes it as ${actual}, and its format must give ${expected}.`,
          cause: 'prints a number in the wrong format',
        }
      : {
          message: `${Line(at)} prints ${actual} with ${decimals(decimalsOf(actual))}, and its format must give ${decimals(decimalsOf(expected))}.`,
          cause: 'prints a number in the wrong format',
        },
  'printed-out-of-order': ({ first, second }) => ({
    message: `These are the right values in the wrong order: ${quote(first)} must come before ${quote(second)}.`,
    cause: 'prints the right values in the wrong order',
  }),
  'slash-for-newline': ({ at }) => ({
    message: `${Line(at)} has /n, but a newline is written with a backslash: \\n.`,
    cause: 'has /n for a newline',
  }),
  'wrong-branch': ({ at, test, text }) => ({
    message:
      at.line === test.line
        ? `The test on ${lineName(test)} does not choose ${quote(text)} here.`
        : `${Line(at)} would print ${quote(text)}, but the run does not get there. Check the test on ${lineName(test)}, and the values that it is given.`,
    cause: 'takes the wrong branch',
  }),
  'does-nothing': (cause) => ({
    message: `${oneLine(cause.function)} has no statement yet that reads or prints.`,
    cause: 'neither reads nor prints',
  }),
  warning: ({ warning: { kind, details, at } }) => {
    const { message, cause } = warnings[kind](...details.map(oneLine));
    return { message: `${Line(at)} ${message}`, cause };
  },
  'no-test-for-end': ({ at }) => ({
    message: `The loop on ${lineName(at)} reads until a newline, but this input ends without one. It must stop at EOF too.`,
    cause: 'does not stop at the end of input',
  }),
  'failed-read': ({ at, name, call }) => ({
    message: `The ${call} on ${lineName(at)} read nothing into ${oneLine(name)}: the input has ended, or does not fit its format. What ${call} returns tells you so.`,
    cause: 'goes on after a read that failed',
  }),
  'unended-string': ({ at, problem }) =>
    problem === 'missing'
      ? {
          message: `${Line(at)} stores the characters, but nothing there puts a \\0 after the last one.`,
          cause: 'does not end a string with \\0',
        }
      : {
          message: `${Line(at)} puts a \\0, but when the string is read there is none right after its last character. Check that index, and when the line runs.`,
          cause: 'puts the \\0 of a string in the wrong place',
        },
  'unbeaten-start': ({ at, name, value }) => ({
    message: `${oneLine(name)} starts at ${value} on ${lineName(at)}, and the right value does not beat that, so it is never taken. Start it at the first value.`,
    cause: 'starts a least or greatest value at a constant',
  }),
};
