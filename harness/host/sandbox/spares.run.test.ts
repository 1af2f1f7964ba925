import { expect, onTestFinished } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { testWith } from '../../testing/tools.js';
import { birthOf, descendantsOf } from './processes.js';
import { Spares } from './spares.js';

const launch = { argv: ['/bin/sh', '-s'] };

for (const isolation of ['bubblewrap', 'none']) {
  testWith('bwrap')(`a spare serves once, with the new files, and only its own settings (${isolation})`, async () => {
    const settings = { isolation, mounts: [], secrets: [], dataMiB: 64 };
    // Earlier test files may have left a template running in this process.
    const others = descendantsOf(process.pid);
    const spares = new Spares(1);
    onTestFinished(() => spares.close());
    const use = async (name, own = settings) => {
      const before = descendantsOf(process.pid);
      const confined = await spares.start(own, launch, [textFile(name, name)]);
      confined.child.stdin.end(`cd ${confined.root}/work; cat *; echo left > over`);
      const printed = (await confined.child.stdout.toArray()).join('');
      await confined.close();
      return { printed, wasSpare: before.includes(confined.child.pid) };
    };
    expect(await use('a')).toEqual({ printed: 'a', wasSpare: false });
    await spares.renew();
    expect(await use('b')).toEqual({ printed: 'b', wasSpare: true });
    expect(await use('c')).toEqual({ printed: 'c', wasSpare: false });
    await spares.renew();
    expect(await use('d', { ...settings, dataMiB: 65 })).toEqual({ printed: 'd', wasSpare: false });
    const waiting = descendantsOf(process.pid).filter((id) => !others.includes(id));
    expect(waiting).not.toEqual([]);
    await spares.close();
    await expect.poll(() => waiting.filter(birthOf)).toEqual([]);
  });
}
