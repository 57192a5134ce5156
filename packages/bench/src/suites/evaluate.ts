import { evaluate } from "@checkrein/core";
import { createCaseSampler, measureMedians, type Sampler } from "../measure.ts";
import { createCaslEvaluator, createCedarEvaluator, createMicrosoftEvaluator } from "../peers/evaluators.ts";
import { createOpaWasmEvaluator, opa } from "../peers/opa.ts";
import { asFast, atMost, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import {
  AGENT,
  type Caps,
  createCapRules,
  createCaps,
  createPolicy,
  createRefunds,
  type Rules,
} from "../workload.ts";

function createEvaluationSampler(caps: Caps, rules: Record<string, Rules>): Sampler {
  const policy = createPolicy(rules);
  return createCaseSampler(
    createRefunds(caps),
    ({ tool, args }) => evaluate(policy, { agent: AGENT, tool, args }).verdict === "allow",
  );
}

const createCapSampler = (caps: Caps): Sampler => createEvaluationSampler(caps, createCapRules(caps));

export default async function* ({ getSchedule, selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const rows: Row[] = [];
  for (const tools of selectSize([3, 30, 300], [3])) {
    const caps = createCaps(tools);
    const cases = createRefunds(caps);
    const times = await measureMedians(
      {
        checkrein: createCapSampler(caps),
        casl: createCaseSampler(cases, createCaslEvaluator(caps)),
        cedar: createCaseSampler(cases, createCedarEvaluator(caps)),
        microsoft: createCaseSampler(cases, createMicrosoftEvaluator(caps)),
        ...(opa && { opa: createCaseSampler(cases, await createOpaWasmEvaluator(opa, caps, tempDirectory)) }),
      },
      getSchedule(9, 50),
    );
    const figure = { label: `${tools} tools`, ours: times.checkrein };
    rows.push(
      { ...figure, baseline: ["@casl/ability", times.casl], target: asFast(1) },
      { ...figure, baseline: ["OPA, WebAssembly", times.opa], target: asFast(30) },
      { ...figure, baseline: ["cedar-wasm", times.cedar], target: asFast(2) },
      { ...figure, baseline: ["Microsoft's governance SDK", times.microsoft], target: asFast(2) },
    );
  }
  yield { title: "One decision on a capped tool", rows };

  const caps = createCaps(30);
  const inCel = Object.entries(caps).map(([tool, cap]) => [
    tool,
    { require: [{ that: `args.amount >= 0 && args.amount <= ${cap}` }] },
  ]);
  const times = await measureMedians(
    {
      3: createCapSampler(createCaps(3)),
      30: createCapSampler(caps),
      300: createCapSampler(createCaps(300)),
      cel: createEvaluationSampler(caps, Object.fromEntries(inCel)),
      both: createEvaluationSampler(
        caps,
        createCapRules(caps, { require: [{ that: 'args.order_id.startsWith("O-")' }] }),
      ),
    },
    getSchedule(9, 50),
  );
  yield {
    title: "More tools, and CEL",
    rows: [
      { label: "30 tools", ours: times[30], baseline: ["3 tools", times[3]], target: atMost(1.3) },
      { label: "300 tools", ours: times[300], baseline: ["30 tools", times[30]], target: atMost(1.3) },
      { label: "The cap as a CEL rule", ours: times.cel, baseline: ["`max_amount`", times[30]] },
      { label: "A cap and a CEL rule", ours: times.both, baseline: ["`max_amount`", times[30]] },
    ],
  };
}
