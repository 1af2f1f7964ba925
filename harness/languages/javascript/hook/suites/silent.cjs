// A reporter for node:test that prints nothing.
module.exports = async function* report(/** @type {AsyncIterable<unknown>} */ events) {
  for await (const _ of events) yield '';
};
