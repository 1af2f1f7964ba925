/** A solution's file without its work. What only declares is kept, and each function gets a stub for its body. */
import type { Language } from '../../core/model/language.js';
import type { SourceFile } from '../../core/source/source-file.js';
import type { Syntax } from '../../core/source/syntax.js';
import { fieldOf, isName, nodesIn, partsOf, type TreeNode, treeOf } from '../../core/source/tree.js';

/** The nodes that list declarations, of which some may be left out. */
const holders =
  /^(module|program|translation_unit|(class|interface)_body|enum_body_declarations|(field_)?declaration_list|preproc_(if|ifdef|else|elif))$/;
const working =
  /call|invocation|creation|new_expression|lambda|comprehension|generator|function_expression|arrow|await/;
const running = /_statement$|^(static_initializer|block|statement_block|class_static_block|preproc_function_def)$/;
const declaring = /import|export|type_alias/;

interface Cut {
  start: number;
  end: number;
  text: string;
}

const endOf = ({ start, text }: TreeNode): number => start + text.length;
/** Where the code before a body ends. */
const headEnd = (body: TreeNode): number =>
  endOf(body.parent?.children[body.parent.children.indexOf(body) - 1] ?? body);

class Starter {
  private readonly cuts: Cut[] = [];
  private readonly syntax: Syntax;
  private readonly isIndented: boolean;
  private readonly indent: string;

  constructor(
    private readonly file: SourceFile,
    private readonly language: Language,
  ) {
    this.syntax = language.syntax as Syntax;
    this.isIndented = Boolean(this.syntax.indented);
    this.indent = /^(\t| {2,})(?=\w)/m.exec(file.text)?.[0] ?? '    ';
  }

  textOf(tree: TreeNode): string {
    this.visit(tree);
    const cuts = this.cuts.toSorted((a, b) => b.start - a.start || b.end - a.end);
    const text = cuts.reduce((rest, cut) => rest.slice(0, cut.start) + cut.text + rest.slice(cut.end), this.file.text);
    return text.replace(/^\s*\n/, '').trimEnd();
  }

  private bodyOf(node: TreeNode): TreeNode | undefined {
    if (node.kind === 'compact_constructor_declaration') return fieldOf(node, 'body');
    const { kind, body } = this.syntax.definitionOf(node) ?? {};
    return kind === 'function' ? body : undefined;
  }

  private isHolder(node: TreeNode): boolean {
    const { kind, parent } = node;
    if (!parent || !/block$/.test(kind)) return holders.test(kind);
    return this.syntax.definitionOf(parent)?.kind === 'class' || this.syntax.roleOf?.(parent) === 'guard';
  }

  private visit(node: TreeNode): void {
    const body = this.bodyOf(node);
    if (body) this.stub(body);
    else for (const child of this.isHolder(node) ? this.thinned(node) : node.children) this.visit(child);
  }

  private marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.file.text.slice(this.file.text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
  }

  private stub(body: TreeNode): void {
    const definition = body.parent as TreeNode;
    const margin = this.marginAt(definition.start);
    const first = partsOf(body)[0] ?? body;
    const inner = this.marginAt(first.start).length > margin.length ? this.marginAt(first.start) : margin + this.indent;
    const statements = this.language.stub?.(definition, body) ?? [];
    const lines = statements.map((statement) => `\n${inner}${statement}`).join('');
    // Comments between the head and an indented body are the solution's too.
    if (this.isIndented) this.cuts.push({ start: headEnd(body), end: this.lineEnd(endOf(body)), text: lines });
    else this.cuts.push({ start: body.start, end: endOf(body), text: `{${lines}\n${margin}}` });
  }

  private lineEnd(offset: number): number {
    return `${this.file.text}\n`.indexOf('\n', offset);
  }

  /** What a statement has outside the bodies of its functions and classes. */
  private surfaceOf(statement: TreeNode): TreeNode[] {
    const bodies = new Set(nodesIn(statement).flatMap((node) => this.bodyOf(node) ?? []));
    const isDefined = ({ kind, children }: TreeNode): boolean =>
      /function|arrow/.test(kind) && children.some((child) => bodies.has(child));
    const nodes = nodesIn(statement, (node) => !bodies.has(node) && !this.isHolder(node));
    return nodes.filter((node) => !bodies.has(node) && !isDefined(node));
  }

  /** The names of the variables that it sets. */
  private namesSetBy(statement: TreeNode): string[] {
    const isTarget = ({ field, parent }: TreeNode): boolean =>
      /^(assignment|(variable|init)_declarator)$/.test(parent?.kind ?? '') && /left|name|declarator/.test(field ?? '');
    const targets = this.surfaceOf(statement).filter(isTarget);
    return targets.flatMap((target) => nodesIn(target).flatMap((node) => (isName(node) ? node.text : [])));
  }

  private isDefinition(statement: TreeNode): boolean {
    const inner = [statement, ...partsOf(statement), ...partsOf(statement).flatMap((part) => partsOf(part))];
    const isWrapper = !running.test(statement.kind) || /export|expression/.test(statement.kind);
    return isWrapper && inner.some((node) => this.syntax.definitionOf(node)?.body);
  }

  /** A call such as `main()`, which starts the program. */
  private isStart(statement: TreeNode): boolean {
    const { callee, args } = this.syntax.callOf(partsOf(statement)[0] ?? statement) ?? {};
    const isOwn = this.file.definitions.some(({ name }) => name === callee?.text);
    return statement.kind === 'expression_statement' && isOwn && partsOf(args).length === 0;
  }

  private onlyDeclares(statement: TreeNode, isTop: boolean): boolean {
    if (this.syntax.roleOf?.(statement) === 'guard')
      return partsOf(statement).every((part) => part.field === 'condition' || this.onlyDeclares(part, isTop));
    if (this.isHolder(statement) || this.isStart(statement)) return true;
    // A docstring, or a directive.
    if (statement.kind === 'expression_statement' && partsOf(statement).every(({ kind }) => kind === 'string'))
      return true;
    const names = this.namesSetBy(statement);
    const isExport = /^(module\.)?exports\b/.test(statement.text);
    const isSetting = statement.kind === 'expression_statement' && (names.length > 0 || isExport);
    if (running.test(statement.kind) && !declaring.test(statement.kind) && !isSetting) return false;
    const surface = this.surfaceOf(statement);
    const calls = surface.filter((node) => working.test(node.kind) && node.isNamed);
    const imports = (call: TreeNode): boolean =>
      [call, this.syntax.callOf(call)?.callee].some((node) => node && this.syntax.importsOf(node).length > 0);
    // An enum's constants are made by calls, but are no work.
    if (!calls.every(imports) && !/enum/.test(statement.kind)) return false;
    // A script's top level is its work. Only its constants are given.
    const isScript = isTop && !this.syntax.linksByName;
    return !isScript || calls.length > 0 || names.every((name) => name === name.toUpperCase());
  }

  /** Cuts the statements that do work, with the comments above them, and gives the others. */
  private thinned(holder: TreeNode): TreeNode[] {
    const statements = partsOf(holder).filter(({ field }) => field !== 'name' && field !== 'condition');
    const mentions = (statement: TreeNode): string[] =>
      this.surfaceOf(statement).flatMap((node) => (isName(node) ? node.text : []));
    const kept = new Set(statements.filter((statement) => this.isDefinition(statement)));
    // A head may need a variable, as a default, a type or a base.
    for (const statement of kept) {
      const needed = new Set(mentions(statement));
      const isNeeded = (other: TreeNode): boolean =>
        !this.syntax.linksByName &&
        other.start < statement.start &&
        /expression_statement|declaration/.test(other.kind) &&
        this.namesSetBy(other).some((name) => needed.has(name) && !this.isParameter(name, statement));
      for (const other of statements.filter(isNeeded)) kept.add(other);
    }
    const lost = new Set<string>();
    const hasInitializer = statements.some(({ kind }) => kind === 'static_initializer');
    for (const statement of statements.filter((other) => !kept.has(other))) {
      const isUnset = hasInitializer && /^(?=.*\bstatic\b)(?=.*\bfinal\b)[^=]*$/s.test(statement.text);
      if (
        this.onlyDeclares(statement, !holder.parent) &&
        !isUnset &&
        !mentions(statement).some((name) => lost.has(name))
      )
        kept.add(statement);
      else if (/declaration|expression_statement/.test(statement.kind))
        for (const name of this.namesSetBy(statement)) lost.add(name);
    }
    this.cutOthers(holder, statements, kept);
    return statements.filter((statement) => kept.has(statement));
  }

  private isParameter(name: string, statement: TreeNode): boolean {
    const uses = this.surfaceOf(statement).filter((node) => isName(node) && node.text === name);
    return uses.every(
      (node) => /parameter/.test(node.parent?.kind ?? '') && !/value|type|right/.test(node.field ?? ''),
    );
  }

  private cutOthers(holder: TreeNode, statements: TreeNode[], kept: Set<TreeNode>): void {
    const { children, parent } = holder;
    /** With the comment on its line, unless more code stands there. */
    const afterwards = (node: TreeNode): number => {
      const next = children[children.indexOf(node) + 1];
      return next && next.line === node.lastLine && next.start > node.start ? endOf(node) : this.lineEnd(endOf(node));
    };
    const isEmptied = this.isIndented && parent && kept.size === 0;
    for (const statement of statements.filter((other) => !kept.has(other))) {
      const before = children[children.indexOf(statement) - 1];
      const start = before ? afterwards(before) : parent ? headEnd(holder) : 0;
      const filler =
        isEmptied && !before ? `\n${this.marginAt(holder.start) || ' '}${this.language.emptyStatement}` : '';
      this.cuts.push({ start, end: afterwards(statement), text: filler });
    }
    const last = children.at(-1);
    if (!parent && last) this.cuts.push({ start: afterwards(last), end: this.file.text.length, text: '' });
  }
}

/** Undefined where the language has no grammar. */
export function starterText(file: SourceFile, language: Language): string | undefined {
  if (!file.root) return undefined;
  // The file's own tree lacks the docstrings.
  const text = new Starter(file, language).textOf(treeOf(file.root, file.text));
  return `${text || `${language.syntax?.indented ? '#' : '//'} Write your program here.`}\n`;
}
