/** Resolves with true once `event` does, or with false after `timeoutMs`. Its timer does not keep the process alive. */
export function waitWithTimeout(event: Promise<unknown>, timeoutMs: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, timeoutMs, false).unref();
    event.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}
