import { languageOf } from '../../languages/index.js';
import { textFile } from '../model/file.js';
import type { RuleFailure } from '../model/finding.js';
import type { Breach } from '../model/language.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import type { SourceFile } from '../source/source-file.js';
import { StarterLines } from '../source/work.js';
import { messageOf, UsageError } from '../support/errors.js';
import type { Rule } from './schema.js';
import { lineOf } from './syntax.js';

type Patterns = Record<string, object | undefined>;

export function appliesTo(rule: Rule, language: string): boolean {
  return rule.style
    ? Boolean(languageOf(language).styles?.[rule.style])
    : language in (rule.forbid ?? rule.require ?? {});
}

/** A mistake in a pattern shows only when it is used. */
export async function tryRules(rules: Rule[], parserFor: ParserFor): Promise<void> {
  for (const rule of rules)
    for (const language of Object.keys(rule.forbid ?? rule.require ?? {})) {
      const empty = textFile(`empty${languageOf(language).extensions[0]}`, '');
      new RuleChecker(language, [await readSourceFile(empty, languageOf(language), parserFor)], []).check(rule);
    }
}

/** Judges one program's sources. What the starter gives is exempt. */
export class RuleChecker {
  private readonly givenCode: StarterLines;
  private readonly givenText: Set<string>;
  private readonly givenNames: Set<string>;

  constructor(
    private readonly language: string,
    private readonly files: SourceFile[],
    starter: SourceFile[],
  ) {
    this.givenCode = new StarterLines(files, starter);
    this.givenText = new Set(starter.flatMap(({ text }) => text.split('\n')).map((line) => line.trimEnd()));
    const tokens = starter.flatMap((file) => file.tokens);
    const named = tokens.filter((_, index) => ['(', '='].includes(tokens[index + 1]?.text ?? ''));
    this.givenNames = new Set(named.map(({ text }) => text));
  }

  check(rule: Rule): RuleFailure['breaches'] {
    if (rule.require)
      return this.files.some(({ root }) => this.search(rule.require as Patterns, (query) => root?.find(query)))
        ? []
        : [{}];
    return this.files.flatMap((file) =>
      (rule.style ? this.ofStyle(rule.style, file) : this.forbidden(rule.forbid as Patterns, file))
        .filter((breach, index, all) => breach.line !== all[index - 1]?.line)
        .map(({ line, details }) => ({ at: { file: file.path, line }, details })),
    );
  }

  private forbidden(patterns: Patterns, { path, root }: SourceFile): Breach[] {
    return this.search(patterns, (query) => root?.findAll(query) ?? [])
      .map((node) => ({ line: lineOf(node) }))
      .filter(({ line }) => !this.givenCode.hasInPlace({ file: path, line }));
  }

  /** Style is about the text, so only a line that is spaced as the starter's is exempt. */
  private ofStyle(style: string, { root, text }: SourceFile): Breach[] {
    const lines = text.split('\n');
    return ((root && languageOf(this.language).styles?.[style]?.(root)) ?? []).filter(
      ({ line, name = '', broad }) =>
        broad || !(this.givenText.has(lines[line - 1]?.trimEnd() ?? '') || this.givenNames.has(name)),
    );
  }

  private search<T>(patterns: Patterns, find: (query: { rule: object }) => T): T {
    try {
      return find({ rule: patterns[this.language] ?? {} });
    } catch (error) {
      throw new UsageError(
        `ast-grep does not accept this rule for ${this.language}: ${JSON.stringify(patterns[this.language])}\n${messageOf(error)}`,
      );
    }
  }
}
