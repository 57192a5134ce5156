// The value types that the policy's schema is built from.
import * as z from "zod";
import { RISKS } from "../model/call.ts";
import { DURATION } from "./duration.ts";

export const name = z.string().min(1);
export const patterns = z.array(name);
export const risk = z.enum(RISKS);
export const expression = z.string().min(1);
export const condition = z.union([z.boolean(), expression]);
export const quantity = z.union([z.number().min(0), expression]);
export const duration = z
  .string()
  .regex(DURATION, "a duration is a number and a unit, such as 30s, 15m, 24h or 7d");
