import { nearName } from '../diagnose/locate.js';
import type { Location } from '../model/location.js';
import type { Fault, Stuck } from '../model/recording.js';
import { ownValue } from '../support/lists.js';
import { clip, listOf, oneLine, plural } from '../support/text.js';
import type { Explanation } from './wording.js';

const signals: Record<string, string> = {
  SIGSEGV:
    'a segmentation fault: it used memory that is not its own, as an index past the end of an array or a NULL pointer does',
  SIGBUS: 'a bus error: it used an address that is not valid',
  SIGFPE: 'an arithmetic error, such as a division or a remainder by zero',
  SIGABRT: 'an abort, as after a failed assert, an uncaught exception, an overrun buffer or memory freed twice',
  SIGILL: 'an illegal instruction, as when a function that must return a value does not',
  SIGXFSZ: 'a file that grew past the size limit',
};

const limits: Record<Extract<Fault, { kind: 'limit' }>['limit'], Explanation> = {
  cpu: {
    message: 'The program was still running when its time was up. Look for a loop that never ends.',
    cause: 'runs past the time limit',
  },
  idle: {
    message: 'The program stood still, waiting for something other than a typed line, until its time was up.',
    cause: 'stands still',
  },
  output: {
    message:
      'The program printed far more than any case needs, and was stopped. Look for a loop that prints and never ends.',
    cause: 'prints without end',
  },
  memory: {
    message: 'The program used more memory than is allowed. Look for a list or string that grows without end.',
    cause: 'uses too much memory',
  },
  processes: {
    message: 'The program started more processes than are allowed, and was stopped.',
    cause: 'starts too many processes',
  },
  files: {
    message: 'The program left too many files behind, or files that cannot be read.',
    cause: 'leaves too many files',
  },
};

const sentence = (text: string): string => oneLine(clip(text.trim(), 200)).replace(/(?<![.?!…])$/, '.');

export const lineName = ({ line, cell }: Location): string =>
  cell ? `line ${cell.line} of code cell ${cell.number}` : `line ${line}`;

/** Python's own words count the lines of a whole notebook. */
const inCell = (message: string, at: Location | undefined): string =>
  message.replace(/(?<=\bline )\d+/g, (line) => String(Number(line) - (at?.cell ? at.line - at.cell.line : 0)));

function describeStuck({ unchanged }: Stuck, at: Location): Explanation {
  const values = unchanged.slice(0, 3).map(({ name, text }) => oneLine(`${clip(name, 40)} stays ${clip(text, 40)}`));
  const why = values.length > 0 ? `${listOf(values)} on every pass` : 'it comes back to the very same values';
  return {
    message: `The loop on ${lineName(at)} never ends: ${why}. Each pass must change something that brings the loop nearer to its end.`,
    cause: 'is stuck in a loop',
  };
}

export function describeFault(fault: Fault): Explanation {
  switch (fault.kind) {
    case 'crash': {
      const error = oneLine(clip(fault.error, 60));
      const where = fault.frames.at(-1)?.function;
      const place = where && /^[\w$.]{1,60}$/.test(where) ? ` in ${where}` : '';
      const when = fault.loading ? 'The program cannot start: it' : 'The program';
      const [warning] = fault.warnings ?? [];
      const warned = warning
        ? ` The compiler warned${warning.at ? `, on line ${warning.at.line}` : ''}: ${sentence(warning.message)}`
        : '';
      const detail = ownValue(signals, error) ?? (fault.message ? `${error}: ${fault.message}` : error);
      return {
        message: `${when} crashed${place} with ${sentence(detail)}${warned}`,
        cause: `crashes${place} with ${error}`,
      };
    }
    case 'syntax':
      return {
        message: `The file cannot be run, because of a syntax error${fault.at ? ` on ${lineName(fault.at)}` : ''}: ${sentence(inCell(fault.message, fault.at))}`,
        cause: 'a syntax error',
      };
    case 'build': {
      const [first] = fault.errors;
      if (fault.ofCall)
        return {
          message: `This case's call cannot be made${first ? `: ${sentence(first.message)}` : '.'}`,
          cause: 'the call does not fit the code',
        };
      return {
        message: `The program does not compile${first ? `: ${sentence(first.message)}` : '.'}`,
        cause: 'does not compile',
      };
    }
    case 'missing': {
      const near = nearName(fault);
      const advice = near
        ? `There is one named ${oneLine(near.name)}: if that is it, rename it.`
        : 'Write it, with exactly this name.';
      return {
        message: `There is no ${fault.sort ?? 'function'} named ${fault.name}. ${advice}`,
        cause: `${fault.name} is missing`,
      };
    }
    case 'parameters':
      if (fault.signature)
        return {
          message: `${fault.name} cannot take the arguments that this case gives it. It is declared as: ${sentence(fault.signature)}`,
          cause: `${fault.name} has the wrong parameters`,
        };
      return {
        message: `${fault.name} has ${plural(fault.accepts, 'parameter')}, but it must take ${fault.given}.`,
        cause: `${fault.name} has the wrong number of parameters`,
      };
    case 'limit':
      return fault.stuck && fault.at ? describeStuck(fault.stuck, fault.at) : limits[fault.limit];
    case 'encoding':
      return {
        message: 'The program printed bytes that are not UTF-8 text.',
        cause: 'prints bytes that are not UTF-8',
      };
  }
}
