import type { Command } from 'commander';
import { addExamples } from '../options.js';

const example = `
DIR/course.yaml, in which only format, title and groups are required:
  format: 1
  title: CS1
  roster: roster.csv
  gradebook: canvas.csv
  lateDays: 3
  groups:
    - { name: labs, weight: 40, dropLowest: 1, grades: [lab1, lab2, lab3] }
    - { name: project, weight: 60, grades: [project] }`;

export function courseCommand(program: Command): void {
  const command = program
    .command('course')
    .description("add up a term's grade folders: totals, late days, the gradebook and statements")
    .argument('<dir>', 'the folder with course.yaml, which names the grade folders')
    .addHelpText('after', example)
    .action(async (folder) => (await import('../actions/course.js')).runCourse(folder));
  addExamples(command, 'stepgrade course cs1');
}
