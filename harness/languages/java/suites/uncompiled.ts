/** A test that does not compile against the student's code fails alone. Its body gives way to a report of the cause. */
import { type FileEntry, textFile } from '../../../core/model/file.js';
import type { Diagnostic, Fault } from '../../../core/model/recording.js';
import type { SourceFile } from '../../../core/source/source-file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../../core/source/tree.js';
import type { Source } from '../survey.js';

/** Names what the student's classes lack, where that is the error. */
export function faultOf({ message, owner }: Diagnostic & { owner?: string | undefined }, own: Source[]): Fault {
  const [, sort, member] = /^cannot find symbol: (class|method|variable) (\w+)/.exec(message) ?? [];
  if (!member) return { kind: 'build', errors: [{ message }], output: '', ofCall: true };
  const methods = own.flatMap(({ path: file, lines }) =>
    Object.entries(lines).flatMap(([key, line]) => {
      const [, type, name = ''] = /(\w+)\.(\w+)\/\d+$/.exec(key) ?? [];
      return type === owner ? [{ name, at: { file, line } }] : [];
    }),
  );
  const shortNames = own.flatMap(({ classes }) => classes.map((name) => name.replace(/.*\./, '')));
  if (!owner || !(shortNames.includes(owner) || methods.length > 0))
    // To javac, the class in `Shapes.area()` is a variable.
    return {
      kind: 'missing',
      sort: /^[A-Z].*[a-z]/.test(member) ? 'class' : sort,
      name: member,
      defined: sort === 'method' ? [] : shortNames.map((name) => ({ name })),
    };
  return { kind: 'missing', sort, name: `${owner}.${member}`, defined: methods.filter(({ name }) => name !== member) };
}

const isMember = ({ kind, parent }: TreeNode): boolean =>
  parent?.kind === 'class_body' || kind === 'import_declaration';
const isTest = ({ children: [modifiers] }: TreeNode): boolean =>
  partsOf(modifiers).some((mark) => /Test/.test(fieldOf(mark, 'name')?.text ?? ''));
/** hook/Outcomes.java reads the property. */
const marker = '{ java.lang.System.setProperty("stepgrade.uncompiled",';

/**
 * The file without what holds these errors, line for line, or nothing if no more can go. `note` gives an error its
 * number. With no program at all, fields, imports and helpers go too, since the tests only have to be listed.
 */
export function withoutErrors<E extends Diagnostic>(
  { path, text, tree }: SourceFile,
  errors: E[],
  note: (error: E) => number,
  hasProgram: boolean,
): FileEntry | undefined {
  const members = tree ? nodesIn(tree, ({ kind }) => kind !== 'block').filter(isMember) : [];
  const changes = new Map<TreeNode, string>();
  const seen = new Set<TreeNode>();
  for (const error of errors) {
    const at = error.at?.line ?? 0;
    const member = members.findLast(({ isNamed, line, lastLine }) => isNamed && line <= at && at <= lastLine);
    if (!member || seen.has(member)) continue;
    seen.add(member);
    const body = /^(method|constructor)_/.test(member.kind) ? fieldOf(member, 'body') : undefined;
    if (body && !body.text.startsWith(marker))
      changes.set(body, `${marker} "${note(error)}"); throw new java.lang.LinkageError(); }`);
    // What uses it fails in turn, and names the member.
    else if (member.kind === 'import_declaration' && !member.text.includes('junit')) changes.set(member, '');
    else if (hasProgram) return undefined;
    else if (body && isTest(member))
      for (const part of partsOf(fieldOf(member, 'parameters'))) changes.set(fieldOf(part, 'type') ?? part, 'Object');
    else if (member.kind !== 'class_declaration' || !nodesIn(member).some(isTest)) changes.set(member, '');
  }
  let edited = text;
  for (const [{ start, text: old, line, lastLine }, code] of [...changes].sort(([a], [b]) => b.start - a.start))
    edited = edited.slice(0, start) + code + '\n'.repeat(lastLine - line) + edited.slice(start + old.length);
  return edited === text ? undefined : { ...textFile(path, edited), provided: true };
}
