import type { Json, Outcome, QualityReport, Rule } from "@checkrein/core";
import type { Message } from "./model.ts";

/** A proposal and its verdict. Card numbers and secrets are redacted. */
export type TrailEntry =
  | {
      type: "call";
      step: number;
      tool: string;
      /** As the model proposed them. */
      args: Json;
      verdict: Outcome["verdict"];
      rule?: Rule;
      /** The handler threw, or its result counts as a failure. */
      failed: boolean;
      /** The tool result that the model received. */
      output: string;
      /** For a call that ran, the `call` of its events in the store. */
      call?: string;
    }
  | { type: "answer"; step: number; text: string; verdict: "allow" | "block"; quality?: QualityReport };

export type RunStatus =
  | { status: "answered"; answer: string }
  /** `rejected`: `maxSteps` was reached with an answer that failed the quality gate. */
  | { status: "rejected" | "step_limit" | "turn_limit" | "aborted"; answer?: undefined }
  | { status: "model_error"; error: unknown; answer?: undefined };

export type AgentResult = RunStatus & {
  trail: TrailEntry[];
  /** The conversation so far, with a result for every tool call, and without rejected answers. */
  messages: Message[];
  /** The `turn` of this run's events in the store. */
  turn: string;
};
