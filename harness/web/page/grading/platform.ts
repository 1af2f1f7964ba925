/** The grader's platform in a page. */
import { decompress } from 'brotli/decompress';
import { proxy, transfer } from 'comlink';
import { buildOrder } from '../../../core/grade/abilities.js';
import type { OpenReference, Platform } from '../../../core/model/platform.js';
import type { Submission } from '../../../core/model/submission.js';
import { lazily } from '../../../core/play/lazy-runner.js';
import { moduleRunner } from '../../../core/play/module-runner.js';
import type { Parser } from '../../../core/rules/syntax.js';
import { messageOf } from '../../../core/support/errors.js';
import { remembered } from '../../../core/support/remembered.js';
import { startEngine } from '../../../host/syntax/engine.js';
import type { Course } from '../../course.js';
import { Workers } from '../../runner/workers.js';

/** What the page does for the grader's worker. */
export interface PageHost {
  readPart(name: string): Promise<Uint8Array>;
  startFrame(guest: string, port: MessagePort, onError: (message: string) => void): () => Promise<boolean>;
}

export const workersOf = (host: PageHost): Workers =>
  new Workers((guest, given, onError) => {
    const port = given as MessagePort;
    // Whatever is asked of the page is answered later.
    const started = Promise.resolve(host.startFrame(guest, transfer(port, [port]), proxy(onError)));
    started.catch((error) => onError(messageOf(error)));
    return {
      end: () =>
        started.then(
          (end) => end(),
          () => false,
        ),
    };
  });

export function platformOf({ assignment, reference }: Course, host: PageHost, workers: Workers): Platform {
  let engine: ReturnType<typeof startEngine> | undefined;
  const parserFor = remembered(async (grammar: string): Promise<Parser> => {
    engine ??= startEngine(async (file) => decompress(await host.readPart(`wasm/${file}.br`)));
    return (await engine)(grammar);
  });
  async function openReference(name = assignment.programs[0]?.name): Promise<OpenReference> {
    if (!reference) throw new Error('This page holds no reference.');
    if ('module' in reference) {
      const address = URL.createObjectURL(new Blob([reference.module], { type: 'text/javascript' }));
      return { runner: moduleRunner((await import(address)).default) };
    }
    const solution = reference.solutions.find(({ program }) => program.name === name) as Submission;
    return { runner: lazily(() => workers.open(buildOrder(assignment, solution))), solution };
  }
  return { sandbox: 'none', open: (order) => workers.open(order), openReference, parserFor };
}
