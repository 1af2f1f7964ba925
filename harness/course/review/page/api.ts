import { useEffect, useState } from 'preact/hooks';

const token = new URLSearchParams(location.search).get('token') ?? '';

export interface Question {
  query?: Record<string, string>;
  body?: unknown;
}

/** Why the server did not do what it was asked. */
export class Problem extends Error {
  /** The key of the decision that is at fault. */
  field: string | undefined;
}

export async function ask<T>(name: string, { query, body }: Question = {}): Promise<T> {
  const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`/api/${name}?${new URLSearchParams({ ...query, token })}`, sent).catch(() => {
    throw new Problem('"stepgrade review" has stopped. All that you saved is kept: start it again.');
  });
  if (!response.ok)
    throw Object.assign(new Problem(await response.text()), { field: response.headers.get('Field') ?? undefined });
  return response.json();
}

export interface Fetched<T> {
  value?: T | undefined;
  problem?: Problem | undefined;
  /** False while the answer is still that to an earlier question, which is shown meanwhile. */
  isCurrent: boolean;
}

/** Asks again whenever the question or `revision` changes. No question gives no answer. */
export function useFetched<T>(name: string, question: Question | undefined, revision: string): Fetched<T> {
  const key = JSON.stringify([name, question, revision]);
  const [answer, setAnswer] = useState<{ key?: string; value?: T; problem?: Problem }>({});
  useEffect(() => {
    let isWanted = true;
    if (question)
      ask<T>(name, question).then(
        (value) => isWanted && setAnswer({ key, value }),
        (problem: Problem) => isWanted && setAnswer({ key, problem }),
      );
    return () => {
      isWanted = false;
    };
  }, [key]);
  if (!question) return { isCurrent: false };
  return answer.key === key ? { ...answer, isCurrent: true } : { value: answer.value, isCurrent: false };
}
