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

function regionIn(text: string): Region | undefined {
  const onStack = /\[(\d+), (\d+)\) '(.*)'.* <== Memory access at offset (\d+)/.exec(text);
  if (onStack) {
    const [start = 0, end = 0, , offset = 0] = onStack.slice(1).map(Number);
    return { name: onStack[3], offset: offset - start, length: end - start };
  }
  const [, address, rest = ''] =
    /^(0x[\da-f]+) is located (.*(?:after|right of|inside of).*)/m.exec(text) ??
    /^(0x[\da-f]+) is located (.*)/m.exec(text) ??
    [];
  const { name, start, length } =
    (
      /(?<length>\d+)-byte region \[(?<start>0x[\da-f]+)/.exec(rest) ??
      /global variable '(?<name>.*?)' .*\((?<start>0x[\da-f]+)\) of size (?<length>\d+)/.exec(rest)
    )?.groups ?? {};
  return start ? { name, offset: Number(address) - Number(start), length: Number(length) } : undefined;
}
