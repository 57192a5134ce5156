// Runs before each test file in a reused process. Only what Node itself loaded stays: dependencies and `dist`.
import { vi } from "vitest";

vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.resetModules();
