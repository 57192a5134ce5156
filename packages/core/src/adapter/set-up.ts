import type { Guard } from "../guard/guard.ts";
import { LIFECYCLE, type Lifecycle } from "../guard/lifecycle.ts";
import { SetupError } from "../model/errors.ts";

export function getLifecycle(guard: Guard): Lifecycle {
  const lifecycle: Lifecycle | undefined = Reflect.get(Object(guard), LIFECYCLE);
  if (lifecycle) return lifecycle;
  throw new SetupError("Pass a guard from `createGuard(…)`. If it is a promise of one, await it.");
}

export function requireGuard(guard: Guard): void {
  getLifecycle(guard);
}

export function requireToolList(tools: readonly unknown[]): void {
  if (Array.isArray(tools) && tools.every((tool) => typeof tool === "object" && tool !== null)) return;
  throw new SetupError("The first argument must be a list of tools. If it is a promise of one, await it.");
}

/** A tool that cannot be checked in full is an error, unless the application acknowledges it by name. */
export function requireAcknowledged(name: string, problem: string, acknowledged?: readonly string[]): void {
  if (Array.isArray(acknowledged) && acknowledged.includes(name)) return;
  throw new SetupError(`${problem} To accept that, pass { acknowledge: [${JSON.stringify(name)}] }.`);
}

/** For `compat.ts`: throws unless a private member of the framework still works as the adapter assumes. */
export function requireCompatible(framework: string, member: string, isCompatible: () => boolean): void {
  let cause: unknown;
  try {
    if (isCompatible() === true) return;
  } catch (error) {
    cause = error;
  }
  throw new SetupError(
    `The installed ${framework} lacks \`${member}\` or has changed it, so its calls cannot be checked. ` +
      "Install a version in the adapter's peer range, or update the adapter.",
    { cause },
  );
}
