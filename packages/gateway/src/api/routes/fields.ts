// Schemas that several groups of routes share.
import * as z from "zod";

export const optionalName = z.string().min(1).max(1000).optional();
export const optionalBoolean = z.stringbool().optional();
export const emptyResponse = z.object({});
export const createLimitSchema = (maxCount: number): z.ZodOptional<z.ZodNumber> =>
  z.coerce.number<number>().int().min(0).max(maxCount).optional();

export const attributionBody = z.strictObject({
  note: z.string().max(4000).optional(),
  reportedBy: optionalName.describe(
    "An unverified name, which is added to the note. `by` is always the key's name.",
  ),
});

/** The `:id` in a path. */
export const pathId = z.string().refine((id) => !id.includes("\0"), "The path contains a NUL character.");
