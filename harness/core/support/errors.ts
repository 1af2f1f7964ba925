/** Bad usage, spec or set-up: the user can mend it, and the message says how. Exit status 2. */
export class UsageError extends Error {
  override name = 'UsageError';
  readonly code = 'STEPGRADE_USAGE';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
