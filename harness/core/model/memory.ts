import type { Location, StackFrame } from './location.js';

/** Which memory errors cost points: all but leaks, all, or none. The others are notes. */
export const memoryPolicies = ['errors', 'leaks', 'advice'] as const;
export type MemoryPolicy = (typeof memoryPolicies)[number];

/** What a checked run found. */
export interface MemoryError {
  kind: 'memory';
  problem: /** It reads what was never given a value. That is an error only if the run then goes otherwise. */
    | 'unset'
    /** It leaves an array at `index`, or else a block whose items are not known. */
    | 'index'
    | 'overflow'
    | 'null'
    /** It uses a block that is freed, or a local variable that has ended. */
    | 'freed'
    | 'ended'
    /** It frees a block again, or what is no block, or in another way than the block was allocated. */
    | 'freed-twice'
    | 'bad-free'
    | 'wrong-free'
    /** It copies between two places that overlap. */
    | 'overlap'
    | 'leak';
  at?: StackFrame | undefined;
  /** The variable, array or pointer, as the program writes it. */
  name?: string | undefined;
  index?: number | undefined;
  /** In items where there is an index, and otherwise in bytes. */
  size?: number | undefined;
  /** The bytes that one item takes, where the declaration tells. */
  itemSize?: number | undefined;
  /** What is written is a string. */
  isString?: boolean | undefined;
  /** Only a field or an item of `name` is meant. */
  isPart?: boolean | undefined;
  writes?: boolean | undefined;
  /** It happened inside a function of the library, such as strcpy. */
  inLibrary?: boolean | undefined;
  /** Where the block was freed, if it was, and otherwise where it was allocated. */
  origin?: Location | undefined;
}

/** The same for one mistake, whatever values a case gives. An unset variable is one mistake wherever it is read. */
export const keyOfError = ({ problem, name, at }: MemoryError): string =>
  [problem, at?.file, ...(problem === 'unset' && name ? [at?.function, name] : [at?.line])].join(' ');

/** The codes of the notes that say why a run was not checked: the machine, the program's build, or its size. */
export const uncheckedCodes = { machine: 'unchecked', build: 'unchecked-build', size: 'unchecked-size' };
