/** Puts the hook's probes into a source. They change nothing that it does, and every line stays where it was. */
import type { AnyNode, ClassBody } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { probeDraw } from './draws.js';
import { type Edits, probe } from './edits.js';
import type { Parsed } from './parse.js';
import { mayNotEnd, watchLoops } from './stuck.js';
import { openTopLevel } from './top-level.js';
import { addTracing } from './tracing.js';

/** Lets the hook name the line of a loop that never ends. */
function probeLoop(node: AnyNode, edits: Edits): void {
  if (!mayNotEnd(node)) return;
  // The text of a function may be run elsewhere, as by a worker.
  const turn = `${probe}?.turn()`;
  if (node.test) edits.wrap(node.test, `${turn},`);
  else edits.wrap(node.body, `{${turn};`, '}');
}

/** Without this, all objects of a class with only private fields would be equal. */
function probePrivateFields({ body, end }: ClassBody, edits: Edits): void {
  const fields = body.flatMap((member) =>
    member.type === 'PropertyDefinition' && !member.static && member.key.type === 'PrivateIdentifier'
      ? [member.key.name]
      : [],
  );
  if (fields.length === 0) return;
  const read = `object=>#${fields[0]} in object&&{${fields.map((name) => `${name}:object.#${name}`)}}`;
  edits.insert(end - 1, `;static{${probe}?.fields(this,${read})}`);
}

export function instrument(file: string, parsed: Parsed, edits: Edits, isTraced: boolean): void {
  openTopLevel(file, parsed, edits);
  if (isTraced) addTracing(file, parsed, edits);
  else watchLoops(file, parsed, edits);
  fullAncestor(parsed.tree, (node, _, path) => {
    probeLoop(node, edits);
    probeDraw(path, edits);
    if (node.type === 'ClassBody') probePrivateFields(node, edits);
  });
}
