import { writeFileSync } from "node:fs";
import { createPolicyJsonSchema } from "@checkrein/core/internal/authoring";

writeFileSync("dist/policy.schema.json", `${JSON.stringify(createPolicyJsonSchema(), null, 2)}\n`);
