// Gives the scripted draws, and then numbers from a fixed seed.
const unscriptedTold = 100;
const roundings = { floor: Math.floor, ceil: Math.ceil, round: Math.round };

class Chance {
  /** @param {string} script as STEPGRADE_DRAWS has it @param {import('./link.cjs').Link} link */
  constructor(script, link) {
    this.script = script
      .split(',')
      .filter(Boolean)
      .map((draw) => draw.split('/').map(Number));
    this.link = link;
    this.drawn = 0;
    this.state = 0x2545f491;
    /** The latest draw, while what the program makes of it can still be told. */
    this.latest = undefined;
  }

  /** @returns {number} from 0 up to 1 */
  seeded() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  /** @param {{ range?: number, low?: number, unscripted?: string }} [known] @returns {number} from 0 up to 1 */
  fraction(known) {
    const draw = this.script[this.drawn++];
    const fraction = draw ? (draw[0] + 0.5) / draw[1] : this.seeded();
    this.latest = undefined;
    if (this.drawn <= this.script.length + unscriptedTold) {
      const frame = { t: 'draw', ...known, at: this.link.lineHere() };
      this.latest = { frame, fraction };
      this.link.hold(frame);
    }
    return fraction;
  }

  // The probes in `Math.floor(Math.random() * n + a) + b`. Each gives back the value that it is shown.

  /** @param {undefined} _ @param {unknown} factor n */
  scaled(_, factor) {
    if (this.latest) this.latest.factor = factor;
    return factor;
  }

  /** @param {keyof roundings} how @param {unknown} value what is about to be rounded */
  rounded(how, value) {
    const { latest } = this;
    if (!Number.isSafeInteger(latest?.factor) || latest.factor < 1 || typeof value !== 'number') return value;
    const offset = value - latest.fraction * latest.factor;
    const whole = Math.round(offset);
    // With a fraction added, or another draw in between, the outcomes are not known.
    if (!Number.isSafeInteger(whole) || Math.abs(offset - whole) > 1e-6) return value;
    latest.frame.range = latest.factor + (how === 'round' ? 1 : 0);
    latest.frame.low = whole + (how === 'ceil' ? 1 : 0);
    latest.outcome = roundings[how](value);
    return value;
  }

  /** @param {undefined} _ @param {unknown} total the outcome, with b added */
  shifted(_, total) {
    const { latest } = this;
    if (latest?.outcome !== undefined && Number.isSafeInteger(total)) latest.frame.low += total - latest.outcome;
    this.latest = undefined;
    return total;
  }
}

module.exports = { Chance };
