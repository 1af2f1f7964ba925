import { type Running, start } from './classes.js';

export interface Reviewing {
  child: Running['child'];
  url: string;
  /** Asks the server as the page does. */
  ask(name: string, body?: unknown): Promise<unknown>;
}

/** Starts `stepgrade review` for the running test. */
export async function startReview(folder: string, ...flags: string[]): Promise<Reviewing> {
  const { child, says } = start(['review', folder, ...flags]);
  let printed = '';
  child.stdout?.on('data', (chunk) => {
    printed += chunk;
  });
  await says(/Ctrl-C/);
  const url = /http:\S+/.exec(printed)?.[0] ?? '';
  const ask = async (name: string, body?: unknown): Promise<unknown> => {
    const response = await fetch(
      url.replace('/?', `/api/${name}?`),
      body ? { method: 'POST', body: JSON.stringify(body) } : {},
    );
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  return { child, url, ask };
}
