// Makes Math.random and crypto.randomInt give the scripted draws, and then numbers from a fixed seed.
const Module = require('node:module');
const wire = require('./wire.cjs');

const unscriptedTold = 100;
const script = wire
  .takeVariable('DRAWS')
  .split(',')
  .filter(Boolean)
  .map((draw) => draw.split('/').map(Number));
const progress = { drawn: 0 };
let state = 0x2545f491;

/** @param {number} [range] @returns {number} from 0 up to 1 */
function fraction(range) {
  const draw = script[progress.drawn++];
  if (progress.drawn <= script.length + unscriptedTold) wire.send({ t: 'draw', range, at: wire.here() });
  if (draw) return (draw[0] + 0.5) / draw[1];
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
}

/** Loading node:crypto is slow, so it is done only for a program that names it. @param {string} source */
function install(source) {
  Math.random = () => fraction();
  if (!source.includes('randomInt')) return;
  require('node:crypto').randomInt = (first, second) => {
    const [least, limit] = second === undefined ? [0, first] : [first, second];
    return least + Math.floor(fraction(limit - least) * (limit - least));
  };
  Module.syncBuiltinESMExports();
}

module.exports = { install, progress };
