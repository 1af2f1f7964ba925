import type { Value } from '../../../core/model/value.js';
import { distinct, type Making, pick, type Setting, type Shape } from './shape.js';

export const isNumber = (value: Value): boolean =>
  typeof value === 'number' ||
  (typeof value === 'object' && value !== null && '$float' in value && Number.isFinite(Number(value.$float)));
export const numberOf = (value: Value): number =>
  typeof value === 'number' ? value : Number((value as { $float: string }).$float);

const decimalsOf = (number: number): number => Math.min(6, String(number).split('.')[1]?.length ?? 0);
const digitsOf = (number: number): number => String(Math.trunc(Math.abs(number))).length;
const isBinary = (number: number): boolean => /^[01]+$/.test(String(number));

/** Numbers from 1, or the least example, to the greatest example or the greatest that the solution compares them with. */
export function numberShape(samples: Value[], setting: Setting): Shape {
  const { clues } = setting;
  const known = distinct(samples.map(numberOf));
  const decimals = Math.max(...known.map(decimalsOf));
  const areFloats = samples.every((sample) => !Number.isInteger(sample));
  const takesFractions = areFloats || /float|double|%l?f/i.test(clues.declared);
  const pool = clues.pools.find((items) => items.length > 1 && known.every((number) => items.includes(String(number))));
  const ends = pool && known.every(Number.isInteger) ? [pool[0], pool.at(-1)].map(Number).filter(Number.isFinite) : [];
  const compared = clues.compared.filter((number) => Number.isInteger(number) || takesFractions || decimals > 0);
  const [lowest, highest] = [Math.min(...known), Math.max(...known)];
  // Years and codes keep their number of digits.
  const digits = digitsOf(highest);
  const keepsDigits = lowest > 0 && digitsOf(lowest) === digits && digits >= (known.length > 1 ? 3 : 4);
  const floor = keepsDigits && ends.length === 0 ? 10 ** (digits - 1) : highest < 1 ? 10 ** -decimals : 1;
  const least = Math.min(lowest, floor, ...ends);
  const most = Math.max(highest, highest < 0 ? -1 : highest, ...ends, ...(highest < 0 ? [] : compared));
  const onlyBits = known.every(isBinary) && highest >= 100;
  const step = known.length > 2 ? [10, 5, 2].find((size) => known.every((number) => number % size === 0)) : undefined;

  const written = (number: number): Value =>
    areFloats && Number.isInteger(number) ? { $float: `${number}.0` } : number + 0;
  const anyNumber = ({ random, may, used, lengths, constant = -1 }: Making): number => {
    const from = (low: number, high: number): number => {
      const scale = 10 ** (decimals > 0 && random(3) > 0 ? decimals : 0);
      const number = Math.ceil(low * scale) + random(Math.max(1, Math.floor((high - low) * scale) + 1));
      return step && !may(setting, 'multiple') ? Math.ceil(number / scale / step) * step : number / scale;
    };
    const around = (numbers: number[]): number | undefined =>
      numbers.length > 0 ? pick(numbers, random) + pick([0, 0, 1, -1], random) : undefined;
    if (onlyBits) return Number(random(2 ** digits).toString(2));
    const due = setting.isInner || used.length > 0 ? undefined : compared[constant];
    if (due !== undefined) return due;
    if (random(6) === 0 && may(setting, 'zero')) return 0;
    if (least >= 0 && may(setting, 'negative')) return -from(1, Math.max(3, Math.min(most, 20)));
    if (may(setting, 'larger')) return from(most + 1, Math.max(2 * most, 12));
    if (least !== 1 && may(setting, 'smaller')) return least - from(1, Math.abs(least) + 1);
    if (decimals === 0 && takesFractions && may(setting, 'fraction')) return from(least, most - 1) + 0.5;
    const divisor = pick(clues.numbers, random);
    const ways = [
      () => from(least, most),
      () => from(Math.min(least, lowest), highest),
      () => from(lowest, highest),
      () => from(Math.max(least, -9), Math.min(most, 9)),
      () => pick(compared, random),
      () => pick(compared, random),
      () => around(clues.numbers),
      () => Math.round(from(least, most) / divisor) * divisor,
      () => around(used.filter((item) => typeof item === 'number')),
      () => around(used.filter((item) => typeof item === 'number')),
      () => (setting.isInner && lengths.size === 0 ? undefined : pick([...lengths.values()], random)),
      () => (setting.isInner && lengths.size === 0 ? undefined : pick([...lengths.values()], random)),
    ];
    const number = pick(ways, random)() ?? Number.NaN;
    const fits = number >= least && number <= most && (number !== 0 || may(setting, 'zero'));
    return (fits && decimalsOf(number) <= decimals) || compared.includes(number) ? number : from(least, most);
  };

  return {
    make(making) {
      const number = Number(anyNumber(making).toFixed(6));
      making.used.push(number);
      return written(number);
    },
    see(value, note) {
      const number = numberOf(value);
      const isNamed = compared.includes(number);
      if (number === 0) note(setting, 'zero');
      if (number < 0) note(setting, least >= 0 && /unsigned|size_t/.test(clues.declared) ? 'unlike' : 'negative');
      if (number > most && number !== 0) note(setting, 'larger');
      if (number < least && (number > 0 || least < 0) && !isNamed) note(setting, 'smaller');
      if (!Number.isInteger(number)) note(setting, decimals > 0 || takesFractions ? 'fraction' : 'unlike');
      if (step && number % step !== 0 && !isNamed) note(setting, 'multiple');
      if (onlyBits && !isBinary(number)) note(setting, 'unlike');
      return [{ site: setting, scalar: number }];
    },
    // Small numbers are left as they are: in [0, 1, 2], an item could be taken for its index.
    simpler(value) {
      const number = numberOf(value);
      const smaller = Math.abs(number) > 12 ? [number % 10, number / 10, number / 2].map(Math.trunc) : [];
      return distinct([...smaller, Math.round(number)])
        .filter((other) => other !== number)
        .map(written);
    },
    reordered: (value) => value,
  };
}
