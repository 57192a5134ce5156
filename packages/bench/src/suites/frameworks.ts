import { createRunSampler, type Setting, setUpFramework } from "../frameworks/runs.ts";
import { measureMedians, type Sampler } from "../measure.ts";
import { atMost, formatCount, type Row, type Table, type Target } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import { ONE_LONG_TURN } from "../workload.ts";

interface Framework {
  title: string;
  /** In `frameworks/`. */
  module: string;
  entries: string[];
  target?: Target;
}

const FRAMEWORKS: Framework[] = [
  {
    title: "LangGraph",
    module: "langgraph",
    entries: ["governToolNode", "governTools", "governToolEdge"],
    target: atMost(1.1),
  },
  {
    title: "OpenAI Agents",
    module: "openai-agents",
    entries: ["governTools", "governAgent"],
    target: atMost(1.1),
  },
  { title: "AI SDK", module: "ai-sdk", entries: ["governTools"] },
  { title: "Anthropic's tool runner", module: "claude", entries: ["governTools"] },
  { title: "MCP, in one process", module: "mcp", entries: ["governServer", "governClient"] },
];

export function createFrameworkSampler(module: string, setting: Setting, entry?: string): Promise<Sampler> {
  const loops = module === "mcp" ? ONE_LONG_TURN : undefined;
  return createRunSampler({ ...setting, loops }, (context) => setUpFramework(module, context, entry));
}

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  for (const { title, module, entries, target } of FRAMEWORKS) {
    const rows: Row[] = [];
    for (const tools of selectSize(target ? [10, 5000] : [10], [10])) {
      const createWorkerSampler = (entry?: string): Sampler =>
        runInWorker(
          import.meta.url,
          createFrameworkSampler,
          module,
          { tools, governed: entry !== undefined },
          entry,
        );
      const governed = entries
        .slice(0, tools > 10 ? 1 : undefined)
        .map((entry) => [entry, createWorkerSampler(entry)] as const);
      const { plain, ...times } = await measureMedians(
        { plain: createWorkerSampler(), ...Object.fromEntries(governed) },
        getSchedule(target && tools === 10 ? 35 : 15, 100),
      );
      for (const [entry, ours] of Object.entries<number>(times)) {
        const label = `\`${entry}\`, ${formatCount(tools)} tools`;
        rows.push({ label, ours, baseline: ["Not governed", plain], target });
      }
    }
    yield { title, rows };
  }
}
