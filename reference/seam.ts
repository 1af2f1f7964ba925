/** All that a reference may do to the outside world. */
export interface Io {
  /** Writes text as it is, with no newline added. */
  print(text: string): void;
  /** Writes to standard error. */
  printError(text: string): void;
  /** The case's `now`, or else the time. */
  now(): Date;
  /**
   * Prints the prompt, if any, and gives the next typed line without its newline.
   * At the end of input or Ctrl-C, it rejects with an error whose code is `EOF` or `INTERRUPT`.
   */
  ask(prompt?: string): Promise<string>;
  /** Gives a whole number from 0 to `count - 1`. */
  draw(count: number): number;
  /** Throws an error with the code `ENOENT` when there is no such file. */
  readFile(path: string): string;
  writeFile(path: string, text: string): void;
}

/**
 * A program's functions, variables and modules, under the names that students use.
 *
 * Cases set and read variables, and count calls, through these properties, so the
 * functions must reach one another through the object too. A class is a function that
 * returns an object. A `Map` stands for a dictionary, and `{ $tuple: [...] }` for a tuple.
 */
export interface Program {
  /** Runs the whole program. A returned number is its exit status. */
  main(args: string[]): Promise<unknown>;
}

/** The default export of a reference module. It is called afresh for every run. */
export type Reference = (io: Io) => Program;
