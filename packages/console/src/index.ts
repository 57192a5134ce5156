import { fileURLToPath } from "node:url";

/** The directory of the built console, for `startGateway({ consoleDir })`. */
export const consoleDir: string = fileURLToPath(new URL("site", import.meta.url));
