/** An answer that is not a success. The message is the server's own. */
export class SafelightError extends Error {
  override name = 'SafelightError';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  static from(status: number, body: string): SafelightError {
    const quoted = /"message":("(?:[^"\\]|\\.)*")/.exec(body)?.[1];
    const message = quoted
      ? (JSON.parse(quoted) as string)
      : body.slice(0, 200).trim() || `Safelight answered ${status}`;
    return new SafelightError(status, message);
  }
}
