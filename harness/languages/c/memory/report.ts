/** Reads the report of the address sanitizer. */
import type { MemoryError } from '../../../core/model/memory.js';

export interface Report {
  problem: MemoryError['problem'];
  access?: { writes: boolean; size: number; inLibrary: boolean } | undefined;
  /** The variable or block that is nearest to the address, which lies `offset` bytes from its start. */
  region?: Region | undefined;
  /** The addresses on the stack where the block was freed, or else allocated. */
  origin: number[];
}

export interface Region {
  name?: string | undefined;
  offset: number;
  length: number;
}

const problems: [RegExp, MemoryError['problem']][] = [
  [/^(?:\S+-buffer-(?:over|under)flow|container-overflow|unknown-crash|negative-size-param)/, 'overflow'],
  [/^heap-use-after-free/, 'freed'],
  [/^stack-use-after-/, 'ended'],
  [/^attempting double-free/, 'freed-twice'],
  [/^attempting free/, 'bad-free'],
  [/^(?:alloc-dealloc|new-delete-type)-mismatch/, 'wrong-free'],
  [/^\S+-param-overlap/, 'overlap'],
];

const block = /(?<length>\d+)-byte region \[(?<start>0x[\da-f]+)/;
const globalVariable = /global variable '(?<name>.*?)' .*\((?<start>0x[\da-f]+)\) of size (?<length>\d+)/;

/** Undefined for a report of anything else, such as a lack of memory. */
export function readReport(text: string): Report | undefined {
  const title = /ERROR: AddressSanitizer: (.*)/.exec(text)?.[1] ?? '';
  const problem = problems.find(([pattern]) => pattern.test(title))?.[1];
  if (!problem) return undefined;
  const [, verb, size, top = ''] = /^(READ|WRITE) of size (\d+) .*\n(.*)/m.exec(text) ?? [];
  const stack = /(?:freed|allocated) by thread .*\n((?: +#.*\n)+)/.exec(text)?.[1] ?? '';
  return {
    problem,
    access: verb ? { writes: verb === 'WRITE', size: Number(size), inLibrary: top.includes('libasan') } : undefined,
    region: regionIn(text),
    origin: [...stack.matchAll(/(?<!\.so[.\d]*)\+(0x[\da-f]+)\)/g)].map(([, address]) => Number(address)),
  };
}

/** The report marks by the end of a long access, and so may mark the next variable. Its start tells which was left. */
function regionIn(text: string): Region | undefined {
  const inFrame = Number(/at offset (\d+) in frame/.exec(text)?.[1]);
  const locals = [...text.matchAll(/^ +\[(\d+), (\d+)\) '(.*?)'/gm)].map(([, start, end, name]) => ({
    name,
    offset: inFrame - Number(start),
    length: Number(end) - Number(start),
  }));
  const others = [...text.matchAll(/^(0x[\da-f]+) is located (.*)/gm)].flatMap(([, address, rest = '']) => {
    const { name, start, length } = (block.exec(rest) ?? globalVariable.exec(rest))?.groups ?? {};
    return start ? { name, offset: Number(address) - Number(start), length: Number(length) } : [];
  });
  const distance = ({ offset, length }: Region): number => Math.max(-offset, offset - length);
  return [...locals, ...others].sort((a, b) => distance(a) - distance(b))[0];
}
