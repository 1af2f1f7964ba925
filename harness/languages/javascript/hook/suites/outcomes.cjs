// Makes a TestOutcome (core/model/suite.ts) of what a test threw, under node:assert, vitest or Jest.
const { inspect, stripVTControlCharacters } = require('node:util');
const { toFault } = require('../portable/errors.cjs');
const { dataToWire } = require('../portable/values.cjs');
const wire = require('../wire.cjs');

/** The course's files among the program's. @type {string[]} */
const given = JSON.parse(wire.takeVariable('GIVEN'));
const ownFrames = (/** @type {unknown} */ error) => wire.framesOf(error).filter(({ file }) => !given.includes(file));
const plain = (/** @type {unknown} */ text) => stripVTControlCharacters(String(text ?? '')).slice(0, 2000);
const written = (/** @type {unknown} */ value) => plain(inspect(value, { depth: 6, breakLength: Infinity }));

/** @param {any} thrown @param {boolean} [isForAuthor] then it has the lines of the tests too */
function faultOf(thrown, isForAuthor) {
  // Jest's errors belong to another realm, and vitest's are copies.
  const { name, message, stack, code } = Object(thrown);
  const isCopy = stack && !(thrown instanceof Error);
  const error = isCopy ? Object.assign(new Error(plain(message)), { name: name ?? 'Error', stack, code }) : thrown;
  return toFault(error, { framesOf: isForAuthor ? wire.framesOf : ownFrames });
}

/** @param {string} relation @param {unknown} expected @param {unknown} actual */
function between(relation, expected, actual) {
  const values = { expected: dataToWire(expected), actual: dataToWire(actual) };
  const tellsApart = !Object.values(values).includes(undefined) && written(values.expected) !== written(values.actual);
  const texts = { relation, expected: written(expected), actual: written(actual) };
  return relation === 'equals' && tellsApart ? { ...texts, values } : texts;
}

/** @param {any} error */
function ofNodeAssert({ operator, expected, actual, generatedMessage, message }) {
  const said = generatedMessage ? undefined : plain(message).split('\n\n')[0];
  if (operator === '==' && expected === true)
    return { comparison: { relation: 'true', actual: written(actual) }, message: said };
  if (/^(==|(deep)?(strict)?equal)$/i.test(operator))
    return { comparison: between('equals', expected, actual), message: said };
  if (/^(!=|not\w*Equal)$/.test(operator)) return { comparison: between('differs', expected, actual), message: said };
  if (operator === 'match') return { comparison: between('matches', expected, actual), message: said };
  const [, type = 'an error', words] = /^Missing expected \w+(?: \((\w+)\))?(?:\.|: (.*))$/s.exec(message) ?? [];
  if (message.startsWith('Missing expected'))
    return { comparison: { relation: 'raises', expected: type }, message: words };
  return { message: plain(message) };
}

/** @param {any} result what a matcher of Jest's gave */
function ofJest({ name, pass, expected, actual, message }) {
  if (['toBe', 'toEqual', 'toStrictEqual'].includes(name))
    return { comparison: between(pass ? 'differs' : 'equals', expected, actual) };
  // Its first line only repeats the statement.
  return { message: plain(message).replace(/^expect\(.*\n+/, '') };
}

/** @param {any} error whose values vitest has made into text */
function ofVitest({ message, expected, actual }) {
  const [, said] = /^(?:(.*): )?expected /s.exec(message) ?? [];
  const isEquality = / Object\.is equality| to ((deeply|strictly) )?equal /.test(message);
  if (!isEquality || / (not to|to not) /.test(message) || typeof actual !== 'string')
    return { message: plain(message) };
  return { comparison: { relation: 'equals', expected: plain(expected), actual: plain(actual) }, message: said };
}

/** @param {any} error @param {string} file the suite's */
function outcomeOf(error, file) {
  const line = wire.framesOf(error).findLast((frame) => frame.file === file)?.line;
  const failed = { status: 'failed', at: line && { file, line } };
  // An assertion in the student's own code is a crash of that code.
  if (ownFrames(error).length === 0) {
    if (error?.code === 'ERR_ASSERTION') return { ...failed, ...ofNodeAssert(error) };
    if (error?.matcherResult) return { ...failed, ...ofJest(error.matcherResult) };
    if (error?.name === 'AssertionError') return { ...failed, ...ofVitest(error) };
    if (/^(Test timed out|Hook timed out|Exceeded timeout|test timed out)/.test(error?.message ?? error))
      return { ...failed, fault: { kind: 'limit', limit: 'idle' } };
    if (error?.name === 'Error' && line) return { ...failed, message: plain(error.message) };
  }
  return { ...failed, fault: faultOf(error) };
}

module.exports = { faultOf, outcomeOf };
