import { stringify } from 'csv-stringify/sync';
import { oneLine } from '../../core/support/text.js';

/** Where a spreadsheet splits at semicolons, text after one begins a cell too. */
const asText = (text: string): string => oneLine(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

/** A CSV file in which no text runs as a formula. The byte-order mark makes Excel read it as UTF-8. */
export const csvOf = (records: unknown[][]): string =>
  stringify(records, { bom: true, record_delimiter: 'windows', quoted_match: ';', cast: { string: asText } });
