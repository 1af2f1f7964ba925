import { parse } from 'csv-parse/sync';
import type { Assignment } from '../../core/model/assignment.js';
import type { Row } from '../row.js';
import { csvOf } from './csv.js';

/** grades.csv. A column that is added goes last. */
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
  return csvOf([header, ...records]);
}

/** The rows of a grades.csv by their ids. One that cannot be read has none. */
export function rowsOfGrades(data: Buffer | undefined): Map<string, Record<string, string>> {
  try {
    const rows: Record<string, string>[] = parse(data ?? '', { bom: true, columns: true });
    return new Map(rows.map((row) => [row.id?.replace(/^'/, '') ?? '', row]));
  } catch {
    return new Map();
  }
}
