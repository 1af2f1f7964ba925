import { gravest, type JudgedRun } from '../model/finding.js';
import type { Choices, Example, ExampleMaker } from './generate.js';
import { shorter, simplerValues } from './simpler.js';

const mostTries = 200;

/** Simplifies a failing example for as long as it still fails. `failureAt` gives the run of one that does. */
export async function shrink(
  maker: ExampleMaker,
  example: Example,
  failed: JudgedRun,
  failureAt: (example: Example) => Promise<JudgedRun | undefined>,
): Promise<JudgedRun> {
  let best = { example, run: failed };
  const tried = new Set([keyOf(example)]);
  // Each try of a program that hangs takes its whole time limit.
  for (let improved = true; improved && best.run.recording.ending.kind !== 'limit'; ) {
    improved = false;
    for (const choices of candidates(maker, best.example, best.run)) {
      if (tried.size > mostTries) return best.run;
      const candidate = await maker.replay(choices);
      if (tried.has(keyOf(candidate))) continue;
      tried.add(keyOf(candidate));
      const run = await failureAt(candidate);
      if (!run) continue;
      best = { example: candidate, run };
      improved = true;
      break;
    }
  }
  return best.run;
}

const keyOf = ({ values, draws, lines }: Choices): string =>
  JSON.stringify([values, draws.map(({ picks }) => picks), lines]);

function* candidates(maker: ExampleMaker, example: Example, { recording, findings }: JudgedRun): Generator<Choices> {
  const finding = gravest(findings);
  const typed = finding && 'turn' in finding ? finding.turn : recording.turns.length - 1;
  if (typed < example.lines.length) yield { ...example, lines: example.lines.slice(0, typed) };
  // A fault in a later round may show in the first, given that round's draw.
  const drawnAt = recording.draws.map(({ turn }) => turn).filter((turn) => turn <= typed);
  for (let round = drawnAt.length - 1; round > 0; round--) {
    const draws = example.draws.map(({ items, picks }) => ({
      items,
      picks: [...picks.slice(round), ...picks.slice(0, round)],
    }));
    yield { ...example, draws, lines: example.lines.slice(drawnAt[round]) };
  }
  for (const lines of shorter(example.lines)) yield { ...example, lines };
  for (const values of simplerValues(maker.settings, example.values)) yield { ...example, values };
}
