import type { ChildProcess } from 'node:child_process';
import type { Assignment } from '../../core/model/assignment.js';
import type { Platform } from '../../core/model/platform.js';
import type { Rule } from '../../core/rules/schema.js';
import { UsageError } from '../../core/support/errors.js';
import { forkRules } from './fork-rules.js';
import type { RuleOutcome, RuleQuestion } from './rule-messages.js';

/**
 * A process that judges rules. Warming up the parsers takes as long as a hundred runs, which would wait meanwhile.
 * It is no thread, since the parsers need flags of V8 under which our compiled code could not be kept.
 */
class RuleProcess {
  isGone = false;
  wasAsked = false;
  private readonly waiting: { resolve(outcomes: RuleOutcome[]): void; reject(error: Error): void }[] = [];

  constructor(private readonly child: ChildProcess) {
    const end = (reason: unknown): void => {
      this.isGone = true;
      for (const { reject } of this.waiting.splice(0))
        reject(new Error(`The process that judges rules ended (${reason}).`));
    };
    this.child.on('error', end).on('exit', (status, signal) => end(signal ?? status));
    this.child.on('message', (outcomes: RuleOutcome[]) => {
      this.waiting.shift()?.resolve(outcomes);
      this.holdWhileAsked();
    });
    this.holdWhileAsked();
  }

  ask(question: RuleQuestion): Promise<RuleOutcome[]> {
    this.wasAsked = true;
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.holdWhileAsked();
      this.child.send(question);
    });
  }

  end(): void {
    this.isGone = true;
    this.child.kill();
  }

  /** An idle one does not keep us from ending, and it ends when we do. */
  private holdWhileAsked(): void {
    for (const handle of [this.child, this.child.channel]) handle?.[this.waiting.length > 0 ? 'ref' : 'unref']();
  }
}

let shared: RuleProcess | undefined;

function ruleProcess(): RuleProcess {
  if (!shared || shared.isGone) shared = new RuleProcess(forkRules());
  return shared;
}

/** Takes a process that was started before the assignment was known. */
export function adoptRuleProcess(child: ChildProcess): void {
  shared = new RuleProcess(child);
}

/** Starts the process if the assignment will need it, and otherwise ends one that was never asked. */
export function prepareRules({ steps }: Assignment): void {
  if (steps.some(({ cases }) => cases.some((item) => 'rule' in item))) ruleProcess();
  else if (shared && !shared.wasAsked) shared.end();
}

/** The rules that are asked for together share one parse. */
export const rulesApart: Platform['rulesApart'] = (language, sources, starter) => {
  let batch: { rules: Rule[]; outcomes: Promise<RuleOutcome[]> } | undefined;
  const send = async (rules: Rule[]): Promise<RuleOutcome[]> => {
    await Promise.resolve();
    batch = undefined;
    return ruleProcess().ask({ language, sources, starter, rules });
  };
  return async (rule) => {
    const rules = batch?.rules ?? [];
    const index = rules.push(rule) - 1;
    batch ??= { rules, outcomes: send(rules) };
    const outcome = (await batch.outcomes)[index] as RuleOutcome;
    if ('remarks' in outcome) return outcome.remarks;
    throw new (outcome.isUsage ? UsageError : Error)(outcome.problem);
  };
};
