import type { Attempt } from '../judge/attempt.js';
import type { Choices, Explorer, Trial } from './generate.js';
import { shorter, simpler } from './sources.js';

const mostAttempts = 200;

/** Simplifies a failing trial for as long as it still fails. Gives the attempt at the simplest. */
export async function shrink(
  explorer: Explorer,
  trial: Trial,
  failed: Attempt,
  attemptAt: (trial: Trial) => Promise<Attempt>,
): Promise<Attempt> {
  let best = { trial, attempt: failed };
  const tried = new Set([keyOf(trial)]);
  // Each try of a program that hangs takes its whole time limit.
  for (let improved = true; improved && best.attempt.verdict?.failure.kind !== 'limit'; ) {
    improved = false;
    for (const choices of candidates(explorer, best.trial, best.attempt)) {
      if (tried.size > mostAttempts) return best.attempt;
      const candidate = await explorer.replay(choices);
      if (tried.has(keyOf(candidate))) continue;
      tried.add(keyOf(candidate));
      const attempt = await attemptAt(candidate);
      if (!attempt.verdict) continue;
      best = { trial: candidate, attempt };
      improved = true;
      break;
    }
  }
  return best.attempt;
}

const keyOf = ({ values, draws, lines }: Choices): string =>
  JSON.stringify([values, draws.map(({ picks }) => picks), lines]);

function* candidates(explorer: Explorer, trial: Trial, attempt: Attempt): Generator<Choices> {
  const typed = (attempt.verdict?.recording.turns.length ?? 1) - 1;
  if (typed < trial.lines.length) yield { ...trial, lines: trial.lines.slice(0, typed) };
  // A fault in a later round may show in the first, given that round's draw.
  const drawnAt = (attempt.verdict?.recording.draws ?? []).map(({ turn }) => turn);
  for (let round = drawnAt.length - 1; round > 0; round--) {
    const draws = trial.draws.map(({ items, picks }) => ({
      items,
      picks: [...picks.slice(round), ...picks.slice(0, round)],
    }));
    yield { ...trial, draws, lines: trial.lines.slice(drawnAt[round]) };
  }
  for (const lines of shorter(trial.lines)) yield { ...trial, lines };
  for (const [name, source] of Object.entries(explorer.settings.values)) {
    for (const value of simpler(source, trial.values[name] ?? null))
      yield { ...trial, values: { ...trial.values, [name]: value } };
  }
}
