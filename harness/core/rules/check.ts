import { languageOf } from '../../languages/index.js';
import { type FileEntry, textOf } from '../model/file.js';
import type { RuleFailure } from '../model/finding.js';
import type { Breach } from '../model/language.js';
import { messageOf, UsageError } from '../support/errors.js';
import type { Rule } from './schema.js';
import { lineOf, type Parser, type SyntaxNode } from './syntax.js';

type Patterns = Record<string, object | undefined>;

export function appliesTo(rule: Rule, language: string): boolean {
  return rule.style
    ? Boolean(languageOf(language).styles?.[rule.style])
    : language in (rule.forbid ?? rule.require ?? {});
}

/** Judges one program's sources. What the starter gives is exempt. */
export class RuleChecker {
  private readonly trees: { file: string; lines: string[]; root: SyntaxNode }[];
  private readonly starterLines: Set<string>;
  private readonly starterNames: Set<string>;

  constructor(
    private readonly language: string,
    parse: Parser,
    sources: FileEntry[],
    starter: FileEntry[],
  ) {
    this.trees = sources.map(({ path, data }) => ({
      file: path,
      lines: textOf(data).split('\n'),
      root: parse(textOf(data)),
    }));
    const given = starter.map(({ data }) => textOf(data)).join('\n');
    this.starterLines = new Set(given.split('\n').map((line) => line.trimEnd()));
    this.starterNames = new Set(given.match(/\w+(?=\(| =)/g));
  }

  check(rule: Rule): RuleFailure['breaches'] {
    if (rule.require)
      return this.trees.some(({ root }) => this.search(rule.require as Patterns, (query) => root.find(query)))
        ? []
        : [{}];
    return this.trees.flatMap(({ file, lines, root }) => {
      const breaches: Breach[] = rule.style
        ? (languageOf(this.language).styles?.[rule.style]?.(root) ?? [])
        : this.search(rule.forbid as Patterns, (query) => root.findAll(query)).map((node) => ({
            line: lineOf(node),
          }));
      return breaches
        .filter(
          ({ line, name, broad }) =>
            broad || !(this.starterLines.has(lines[line - 1]?.trimEnd() ?? '') || this.starterNames.has(name ?? '')),
        )
        .filter((breach, index, all) => breach.line !== all[index - 1]?.line)
        .map(({ line, details }) => ({ at: { file, line }, details }));
    });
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
