import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { createFixture, LOOK_UP_CALL } from "./fixture.ts";

test("an export has every match across pages, and no CSV cell starts a formula", async () => {
  const { preCheck, reviewer, localAdmin } = await createFixture();
  const inputs = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    " \t=1",
    "\r=1",
    "a;=1",
    'a\n"=1',
    "＝1",
    'plain, "quoted"',
  ];
  await Promise.all(
    Array.from({ length: 520 }, (_, i) => preCheck({ ...LOOK_UP_CALL, input: inputs[i % inputs.length] })),
  );
  const lines = (await reviewer("GET /v1/events/export?tool=look_up")).text.trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual(await localAdmin.events({ tool: "look_up" }));

  const csv = await reviewer("GET /v1/events/export?tool=look_up&format=csv");
  const rows = parse<Record<string, string>>(csv.text, { columns: true, bom: true });
  expect(rows).toHaveLength(520);
  expect(rows.map(({ input }) => input)).toEqual(expect.arrayContaining(["'=1+1", 'plain, "quoted"']));
  for (const cell of rows.flatMap(Object.values)) expect(cell).not.toMatch(/(^|[;\t\r\n])[ "]*[=+\-@＝]/);
  expect((await reviewer("GET /v1/events/export?tool=none")).text).toBe("");
  expect((await reviewer("GET /v1/events/export?since=soon")).status).toBe(400);
});

test.each([
  ["Items:\n- a cable (USB)\n- a case", undefined],
  ["balance;-40;+1 555 0100", undefined],
  ["Thanks,\r\n@dana\t-5", undefined],
  ["- a cable\n- a case", "'- a cable\n- a case"],
  ['a;+HYPERLINK("x")', 'a;\'+HYPERLINK("x")'],
  ["a\n-1+cmd|x!A0", "a\n'-1+cmd|x!A0"],
])("the CSV cell of %j changes only where a formula could run", async (input, escaped) => {
  const { preCheck, reviewer } = await createFixture();
  await preCheck({ ...LOOK_UP_CALL, input });
  const { text } = await reviewer("GET /v1/events/export?type=before&format=csv");
  expect(parse(text, { columns: true, bom: true })).toMatchObject([{ input: escaped ?? input }]);
});

test("an operator's CSV row has the subject of the action", async () => {
  const { reviewer } = await createFixture();
  const { text } = await reviewer("GET /v1/events/export?type=admin&format=csv");
  const { action, data } = parse<Record<string, string>>(text, { columns: true, bom: true }).at(-1);
  expect([action, JSON.parse(data)]).toMatchObject(["create_key", { id: reviewer.info.id, name: "dana" }]);
});
