// The files in this folder use nothing of Node's. All that they need from where they run is a Link.

/**
 * @typedef {{ file: string, line: number, function?: string, callers?: Place[] }} Place
 *
 * @typedef {object} Link
 * @property {(frame: object) => void} send
 * @property {(frame: object) => void} hold Sends the frame before anything else, so that it can still be added to.
 * @property {(frame: object) => string} ask Sends the frame, and gives the answer.
 * @property {(fault: object) => never} fail
 * @property {(status: number) => never} leave Ends the run, with no more of the program's code.
 * @property {(status: number) => never} exit Ends the run as the program itself would.
 * @property {() => Place | undefined} lineHere The student's statement that is running.
 * @property {(error: unknown) => Place[]} framesOf The student's frames of an error, the innermost last.
 * @property {(action: () => void) => void} onPause It is run before each read, and before the run ends.
 * @property {() => number} printed How many times the program has printed.
 * @property {() => number} cpuMs The CPU time that the program has used.
 */

module.exports = {};
