import * as z from "zod";
import { errorResponse } from "./records.ts";
import { type Route, routes } from "./routes.ts";

type Schema = z.core.JSONSchema.BaseSchema;

/** Generates the OpenAPI 3.1 document from the schemas that validate requests. */
export function createOpenApiDocument(): Record<string, unknown> {
  const schemas: Record<string, unknown> = {};

  const toJsonSchema = (schema: z.ZodType): Schema => {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
    const {
      $schema: _,
      $defs,
      ...rest
    }: Schema = JSON.parse(json.replaceAll("#/$defs/", "#/components/schemas/"));
    Object.assign(schemas, $defs);
    return rest;
  };
  const toJsonContent = (schema: z.ZodType, mediaType = "application/json"): object => ({
    [mediaType]: { schema: toJsonSchema(schema) },
  });

  const createOperation = (
    operationId: string,
    { path, summary, access, tenantScope, query, body, batchOf, response }: Route,
  ): object => ({
    operationId,
    summary,
    description:
      access === "public"
        ? "Requires no key."
        : `Accepted key kinds: ${access.join(", ")}.${tenantScope ? "" : " A key that lists tenants is denied."}`,
    security: access === "public" ? [] : [{ key: [] }],
    parameters: [
      ...(path.includes(":id")
        ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }]
        : []),
      ...Object.entries((query && toJsonSchema(query).properties) ?? {}).map(([name, schema]) => ({
        name,
        in: "query",
        schema,
      })),
    ],
    ...(body && {
      requestBody: { required: true, content: toJsonContent(body, batchOf && "application/jsonl") },
    }),
    responses: {
      200: {
        description: "Success.",
        content:
          response instanceof z.ZodType
            ? toJsonContent(response)
            : Object.fromEntries(response.map((type) => [type, { schema: { type: "string" } }])),
      },
      default: { description: "An error.", content: toJsonContent(errorResponse) },
    },
  });

  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    const path = route.path.replace(":id", "{id}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: createOperation(name, route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Checkrein gateway", version: "1" },
    paths,
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}
