import { median } from "simple-statistics";

/** Measures one implementation for about `milliseconds`. By default a sample is the milliseconds per call. */
export interface Sampler<Sample = number> {
  (milliseconds: number): Promise<Sample>;
  /** Called after the last round. */
  close?(): unknown;
}

export interface Schedule {
  rounds: number;
  /** How long each sampler runs in a round. */
  milliseconds: number;
}

export interface Case {
  /** The expected result, compared with `===`. */
  expected: unknown;
}

export function expectResult(result: unknown, expected: unknown): void {
  if (result !== expected) throw new Error(`It returned ${String(result)}, expected ${String(expected)}.`);
}

/**
 * Runs the cases repeatedly from `callers` concurrent loops, and checks every result. `serial` counts the
 * calls, for inputs that must not repeat.
 */
export function createCaseSampler<Input extends Case>(
  cases: readonly Input[],
  result: (input: Input, serial: number) => unknown,
  callers = 1,
): Sampler {
  let serial = 0;
  async function callUntil(deadline: number): Promise<void> {
    // Reading the clock costs as much as the fastest calls, so it is read about once a millisecond.
    let stride = 1;
    let now = performance.now();
    do {
      for (let remaining = stride; remaining > 0; remaining--) {
        const input = cases[serial % cases.length] as Input;
        const returned = result(input, serial++);
        expectResult(returned instanceof Promise ? await returned : returned, input.expected);
      }
      const before = now;
      now = performance.now();
      if (now - before < 1) stride *= 2;
    } while (now < deadline);
  }
  return async (milliseconds) => {
    const [first, start] = [serial, performance.now()];
    await Promise.all(Array.from({ length: callers }, () => callUntil(start + milliseconds)));
    return (performance.now() - start) / (serial - first);
  };
}

/** `createCaseSampler` for a task with one expected result. */
export function createTaskSampler(
  expected: unknown,
  task: (serial: number) => unknown,
  callers = 1,
): Sampler {
  return createCaseSampler([{ expected }], (_, serial) => task(serial), callers);
}

/** Runs `task` for each number from `first` up to `end`, from `callers` loops at once. */
export async function runRange(
  first: number,
  end: number,
  callers: number,
  task: (serial: number) => Promise<unknown>,
): Promise<void> {
  let next = first;
  const runLoop = async (): Promise<void> => {
    while (next < end) await task(next++);
  };
  await Promise.all(Array.from({ length: callers }, runLoop));
}

/** Runs a warm-up round, then the measured rounds. The order of the samplers rotates each round. */
export async function collectSamples<Name extends string, Sample>(
  samplers: Record<Name, Sampler<Sample>>,
  { rounds, milliseconds }: Schedule,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(samplers) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  try {
    for (let round = 0; round <= rounds; round++) {
      const length = round === 0 ? (milliseconds * rounds) / 2 : milliseconds;
      const shift = round % names.length;
      for (const name of [...names.slice(shift), ...names.slice(0, shift)]) {
        const sample = await samplers[name](length).catch((cause) => {
          throw new Error(`The sampler "${name}" failed. ${cause.message}`, { cause });
        });
        if (round > 0) samples[name].push(sample);
      }
    }
  } finally {
    for (const name of names) await samplers[name].close?.();
  }
  return samples;
}

/** Returns each sampler's median over interleaved rounds. */
export async function measureMedians<Samplers extends Record<string, Sampler>>(
  samplers: Samplers,
  schedule: Schedule,
): Promise<{ [Name in keyof Samplers]: number }> {
  const samples = Object.entries(await collectSamples(samplers, schedule));
  const medians = samples.map(([name, times]) => [name, median(times)]);
  return Object.fromEntries(medians);
}
