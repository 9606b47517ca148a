/** A failure that the user can put right. Its message is one sentence that names the cause and what to do. */
export class BaitmeterError extends Error {
  override name = "BaitmeterError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
