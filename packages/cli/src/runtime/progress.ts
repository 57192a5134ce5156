/** A task that finishes sooner shows no progress. */
const DELAY_MS = 300;

export interface Progress {
  label: string;
  /** With a total, a bar is shown. Otherwise the elapsed time is shown, with any reported count. */
  total?: number;
}

/**
 * Shows progress on standard error, if that is a terminal, and clears it afterwards. `task` reports its
 * cumulative count, and the total once known. It must not print to the terminal.
 */
export async function withProgress<Result>(
  { label, total }: Progress,
  task: (onProgress: (done: number, total?: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return task(() => {});
  const { Format, SingleBar } = (await import("cli-progress")).default;
  let done = 0;
  const bar = new SingleBar({
    format(options, { startTime }) {
      const time = Format.TimeFormat(Math.round((Date.now() - startTime) / 1000), options, 1);
      if (!total) return `${label}… ${done > 0 ? `${done.toLocaleString("en-US")}  ` : ""}${time}`;
      const fraction = Math.min(done / total, 1);
      return `${label} ${Format.BarFormat(fraction, options)} ${Math.floor(fraction * 100)}%  ${time}`;
    },
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    clearOnComplete: true,
    // Otherwise the terminal's wrapping is switched off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  // A CPU-bound task starves the timer and a waiting task reports nothing, so either may start the bar.
  const draw = (): void => (bar.isActive ? bar.update(done) : bar.start(Number.MAX_SAFE_INTEGER, done));
  const showAt = Date.now() + DELAY_MS;
  const timer = setTimeout(draw, DELAY_MS);
  try {
    return await task((onProgress, newTotal = total) => {
      [done, total] = [onProgress, newTotal];
      if (Date.now() >= showAt) draw();
    });
  } finally {
    clearTimeout(timer);
    bar.stop();
  }
}
