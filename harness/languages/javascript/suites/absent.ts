/** With no solution, tests are listed against files that export anything that is asked of them. */
import { type FileEntry, textFile } from '../../../core/model/file.js';
import type { Source } from '../source/project.js';

const anything = `const any = new Proxy(function () {}, {
  get: (_, key) => (key === 'then' ? undefined : key === Symbol.toPrimitive ? () => '' : key === Symbol.iterator ? function* () {} : any),
  apply: () => any,
  construct: () => any,
});`;

export function standIn(path: string, tests: Source[]): FileEntry {
  const importers = tests.flatMap(({ parsed }) => ('tree' in parsed ? parsed.tree.body : []));
  const imports = importers.filter((node) => node.type === 'ImportDeclaration');
  const names = imports.flatMap(({ specifiers }) =>
    specifiers.flatMap((part) => ('imported' in part && 'name' in part.imported ? part.imported.name : [])),
  );
  const exported = [...new Set([...names, 'default'])].map((name) => `any as ${name}`);
  const isModule = imports.length > 0 && !path.endsWith('.cjs');
  return textFile(path, `${anything}\n${isModule ? `export { ${exported} };` : 'module.exports = any;'}`);
}
