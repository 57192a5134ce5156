import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { Sampler } from "./measure.ts";

/**
 * Runs a sampler in its own worker thread, isolated from other samplers' garbage and async hooks.
 * `createSampler` must be an export of `module`.
 */
export function runInWorker<Args extends unknown[]>(
  module: string,
  createSampler: (...args: Args) => Sampler | Promise<Sampler>,
  ...args: Args
): Sampler {
  let worker: Worker | undefined;
  const sampler = async (milliseconds: number): Promise<number> => {
    worker ??= new Worker(new URL(import.meta.url), {
      workerData: { module, name: createSampler.name, args },
    });
    worker.postMessage(milliseconds);
    const [sample] = await once(worker, "message");
    return sample;
  };
  return Object.assign(sampler, { close: () => worker?.terminate() });
}

let sampler: Sampler | undefined;
parentPort?.on("message", async (milliseconds: number) => {
  sampler ??= (await (await import(workerData.module))[workerData.name](...workerData.args)) as Sampler;
  parentPort?.postMessage(await sampler(milliseconds));
});
