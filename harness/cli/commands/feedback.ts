import { type Command, Option } from 'commander';
import { addExamples } from '../options.js';

export function feedbackCommand(program: Command): void {
  const site = new Option('--for <site>', 'the course site that the download came from (default: a page for each id)');
  const address = new Option('--address <whom>', 'for Moodle group work: groups, or members for an older Moodle');
  const command = program
    .command('feedback')
    .description("write one zip of a class's feedback, to upload to a course site")
    .argument('<dir>', 'the folder that was --out for "grade"')
    .addOption(site.choices(['canvas', 'moodle', 'brightspace']))
    .addOption(address.choices(['groups', 'members']))
    .option('--show-hidden', 'show the hidden cases too, as after the deadline')
    .option('--out <file>', 'the zip (default: DIR/feedback-SITE.zip, or DIR/feedback.zip)')
    .action(async (...args) => (await import('../actions/feedback.js')).runFeedback(args[0], args[1]));
  addExamples(command, 'stepgrade feedback grades --for canvas', 'stepgrade feedback grades --show-hidden');
}
