import { stringify } from 'csv-stringify/sync';
import type { Assignment } from '../../core/model/assignment.js';
import { oneLine } from '../../core/support/text.js';
import type { Row } from '../row.js';

/** Where a spreadsheet splits at semicolons, text after one begins a cell too. */
const asText = (text: string): string => oneLine(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

/** grades.csv. The byte-order mark makes Excel read it as UTF-8. */
export function gradesCsv({ steps }: Assignment, rows: Row[]): string {
  const header = [
    ...['id', 'name', 'score', 'max_score', ...steps.map(({ id }) => id), 'status', 'late', 'note'],
    ...['computed_score', 'late_penalty', 'attempt', 'attempts', 'handed_in', 'decisions'],
  ];
  const records = rows.map(
    ({ student, score, maxScore, stepScores, status, note, computed, latePenalty, attempt, decisions }) => [
      ...[student.id, student.name, score, maxScore],
      ...steps.map((_, index) => stepScores[index] ?? null),
      ...[status, student.late ? 'late' : '', note],
      ...[computed, latePenalty || null, attempt?.number, attempt?.of, attempt?.time, decisions?.join(' ')],
    ],
  );
  return stringify([header, ...records], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: ';',
    cast: { string: asText },
  });
}
