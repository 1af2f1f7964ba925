/**
 * A template is a process that has loaded a slow framework, outside every sandbox, and never meets a student's file.
 * For each new sandbox it forks a copy of itself, which enters it. No sandbox can see or reach the template.
 */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { insideRoot } from './bubblewrap.js';
import { type Launch, spawnPlainly } from './confined-process.js';
import { linkOf } from './processes.js';
import { seccompFilter } from './seccomp.js';

const mostTemplates = 8;

export class Template {
  /** Once a copy has failed to enter, as it does on an old kernel, commands are started in the usual way. */
  works = true;
  private readonly waiting = new Map<string, () => void>();
  private readonly requests: Socket;

  constructor(launch: Launch) {
    const child = spawnPlainly({ ...launch, env: { ...launch.env, ...launch.template } }, insideRoot, {
      pipes: 3,
      cwd: '/',
    });
    const [requests, answers, errors] = child.stdio as unknown as [Socket, Socket, Socket];
    this.requests = requests;
    errors.resume();
    createInterface({ input: answers })
      .on('line', (id) => this.waiting.get(id)?.())
      .on('close', () => {
        this.works = false;
        for (const answer of this.waiting.values()) answer();
      });
    // It ends when its input does, which is when we do.
    for (const handle of [child, requests, answers, errors]) handle.unref?.();
  }

  /**
   * Puts a copy beside a sandbox's process, with its descriptors. `id` is that process's number here, and `model` and
   * `copy` are the two folders in the sandbox's /proc. True only if the copy is seen to be confined just as it is.
   */
  async enter(id: number, model: string, copy: string): Promise<boolean> {
    if (this.works)
      await new Promise<void>((resolve) => {
        this.waiting.set(String(id), resolve);
        this.requests.write(`${id} ${Buffer.from(seccompFilter()).toString('hex')}\n`);
      });
    this.waiting.delete(String(id));
    try {
      const allowed = linksIn(`${model}/fd`);
      this.works &&= confinementOf(copy) === confinementOf(model);
      this.works &&= linksIn(`${copy}/fd`).every((link) => allowed.includes(link));
    } catch {
      this.works = false;
    }
    return this.works;
  }
}

const linksIn = (folder: string): string[] => readdirSync(folder).map((name) => linkOf(`${folder}/${name}`));

function confinementOf(folder: string): string {
  const rights = /^(Uid|Gid|Groups|CapPrm|CapEff|CapAmb|NoNewPrivs|Seccomp|Seccomp_filters):.*/gm;
  const { dev, ino } = statSync(`${folder}/root/`);
  return JSON.stringify([
    readFileSync(`${folder}/status`, 'utf8').match(rights),
    readFileSync(`${folder}/limits`, 'utf8'),
    linksIn(`${folder}/ns`),
    [dev, ino],
  ]);
}

const templates = new Map<string, Template>();

/** `uid` is the sandbox's user, if that is not we. */
export function templateFor(launch: Launch, uid: number | undefined): Template | undefined {
  if (!launch.template) return undefined;
  // A copy's /proc/self/exe leads to the file itself, and not to the sandbox's read-only view of it.
  const owner = statSync(launch.argv[0] as string);
  if (owner.uid === (uid ?? process.getuid?.()) || owner.mode & 0o022) return undefined;
  const key = JSON.stringify(launch);
  if (!templates.has(key) && templates.size < mostTemplates) templates.set(key, new Template(launch));
  const template = templates.get(key);
  return template?.works ? template : undefined;
}
