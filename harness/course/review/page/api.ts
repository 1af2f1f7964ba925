import { useEffect, useState } from 'preact/hooks';

const token = new URLSearchParams(location.search).get('token') ?? '';

export interface Question {
  query?: Record<string, string>;
  body?: unknown;
}

export async function ask<T>(name: string, { query, body }: Question = {}): Promise<T> {
  const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`/api/${name}?${new URLSearchParams({ ...query, token })}`, sent).catch(() => {
    throw new Error('"stepgrade review" has stopped. All that you saved is kept: start it again.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export interface Answer<T> {
  value?: T | undefined;
  problem?: string | undefined;
  /** False while the answer is still that to an earlier question, which is shown meanwhile. */
  isCurrent: boolean;
}

/** Asks again whenever the question or `revision` changes. No question gives no answer. */
export function useAnswer<T>(name: string, question: Question | undefined, revision: string): Answer<T> {
  const key = JSON.stringify([name, question, revision]);
  const [answer, setAnswer] = useState<{ key?: string; value?: T; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    if (question)
      ask<T>(name, question).then(
        (value) => isWanted && setAnswer({ key, value }),
        (error: Error) => isWanted && setAnswer({ key, problem: error.message }),
      );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return question ? { ...answer, isCurrent: answer.key === key } : { isCurrent: false };
}
