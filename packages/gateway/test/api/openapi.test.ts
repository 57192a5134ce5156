import { validate } from "@readme/openapi-parser";
import { expect, test } from "vitest";
import { routes } from "../../src/api.ts";
import { createFixture, sendRequest } from "../fixture.ts";

test("the OpenAPI document is valid, and has every route", async () => {
  const { body } = await sendRequest((await createFixture()).url, "GET /v1/openapi.json");
  expect(await validate(structuredClone(body))).toMatchObject({ valid: true });
  for (const [name, { method, path }] of Object.entries(routes)) {
    expect(body.paths[path.replace(":id", "{id}")][method.toLowerCase()].operationId).toBe(name);
  }
  expect(body.paths["/v1/pre-check"].post.requestBody.content["application/json"].schema.required).toContain(
    "tool",
  );
});

test("the OpenAPI document describes the fields that adapters send and receive", async () => {
  const { paths } = (await sendRequest((await createFixture()).url, "GET /v1/openapi.json")).body;
  const getSchema = ({ content }) => content["application/json"].schema;
  const callFields = ["batch", "reread", "outerCalls", "transcript", "resolvedPaths"];
  for (const [route, fields] of Object.entries({
    "pre-check": callFields,
    "post-check": [...callFields, "notStarted"],
    observe: callFields,
    "cancel-approvals": ["user", "conversation", "reason", "exceptTurn"],
  })) {
    const { properties } = getSchema(paths[`/v1/${route}`].post.requestBody);
    for (const field of fields) expect(properties[field].description, `${route} ${field}`).toMatch(/\w/);
  }
  const responses = getSchema(paths["/v1/pre-check"].post.responses[200]).oneOf;
  const findFields = (verdict) =>
    responses.find(({ properties }) => properties.verdict.const === verdict).properties;
  expect(findFields("block")).toHaveProperty("endsTurn");
  expect(findFields("resolve")).toHaveProperty("paths");
});
