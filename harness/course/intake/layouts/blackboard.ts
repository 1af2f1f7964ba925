import { decode } from '../../../core/support/decode.js';
import type { ZipEntry } from '../../../host/files/zip.js';
import { readTime } from '../../time/typed.js';
import type { Claim, Layout } from '../layout.js';

/** `owner` is the assignment's title and the user name. The word after it, "attempt" in English, is translated. */
const pattern =
  /^(?<owner>[^/]+?_[^/]+?)_\p{L}+_(?<day>\d{4}-\d\d-\d\d)-(?<clock>\d\d-\d\d-\d\d)(?:_(?<file>.+)|\.txt)$/su;
const largestReceipt = 2 ** 20;

interface Receipts {
  people: Map<string, { login: string; name: string }>;
  /** Blackboard garbles some names in the zip. By that name, the one that the student gave. */
  fileNames: Map<string, string>;
}

/** Each attempt has a receipt. Its labels are translated, so only its shape is relied on. */
async function readReceipts(entries: ZipEntry[]): Promise<Receipts> {
  const receipts: Receipts = { people: new Map(), fileNames: new Map() };
  for (const { path, size, refusal, read } of entries) {
    const { owner, file } = pattern.exec(path)?.groups ?? {};
    if (!owner || file || refusal || size > largestReceipt) continue;
    // The names alone say whose a file is, so a damaged receipt stops nothing.
    const text = await read().then(
      (data) => decode(data).normalize(),
      () => '',
    );
    const [, name = '', login] = /^[^:\n]+: *(.*) \(([^()\n]+)\)/.exec(text) ?? [];
    if (login && owner.endsWith(`_${login}`)) receipts.people.set(owner, { login, name });
    // A student's comment is in the receipt too, and must not rename another's file.
    for (const [, given = '', stored = ''] of text.matchAll(/^\t[^:\n]+: ([^/\\\0\r\n]+)\r?\n\t[^:\n]+: (.+)/gm))
      if (stored.startsWith(path.replace(/\.txt$/, '_')) && !/^\.\.?$|:/.test(given))
        receipts.fileNames.set(stored, given);
  }
  return receipts;
}

/** The start of each owner. A title and a user name can both hold underscores. */
function titleOf(owners: string[], { people }: Receipts): string {
  for (const [owner, { login }] of people) return owner.slice(0, -login.length);
  let title = owners[0]?.replace(/[^_]+_*$/, '') ?? '';
  while (!owners.every((owner) => owner.startsWith(title))) title = title.replace(/[^_]*_$/, '');
  return title;
}

export const blackboard: Layout = {
  title: 'a Blackboard download',
  async open(entries) {
    const receipts = await readReceipts(entries);
    const owners = entries.flatMap(({ path }) => pattern.exec(path)?.groups?.owner ?? []);
    const title = titleOf(owners, receipts);
    return (path): Claim | undefined => {
      const { owner, day, clock = '', file = '' } = pattern.exec(path)?.groups ?? {};
      if (!owner) return undefined;
      const { login = owner.slice(owner.startsWith(title) ? title.length : 0) || owner, name = login } =
        receipts.people.get(owner) ?? {};
      const time = `${day}T${clock.replaceAll('-', ':')}`;
      return {
        students: [{ id: login, kind: 'login', name }],
        path: receipts.fileNames.get(path) ?? file,
        attempt: { label: time, time: readTime(time).time },
      };
    };
  },
};
