import { SetupError } from "@checkrein/core";
import type { ClientOptions } from "openai";
import { createChatCompletionsModel } from "./chat-completions.ts";
import { mockModel } from "./mock.ts";
import type { ModelProvider } from "./model.ts";

export interface ModelOptions extends Pick<ClientOptions, "maxRetries" | "timeout" | "fetch"> {
  /** Replaces the preset's environment variable. */
  apiKey?: string;
  /** Replaces the preset's base URL, such as for another region. */
  baseURL?: string;
  /** The responses of the `mock` model. */
  script?: Parameters<typeof mockModel>[0];
}

const PRESETS = new Map<string, { keyVariable: string; getBaseUrl(): string }>([
  [
    "openai",
    {
      keyVariable: "OPENAI_API_KEY",
      getBaseUrl: () => process.env.OPENAI_BASE_URL || "https://api.openai.com/v1",
    },
  ],
  [
    "azure",
    { keyVariable: "AZURE_OPENAI_API_KEY", getBaseUrl: () => new URL("/openai/v1", getAzureEndpoint()).href },
  ],
  ["deepseek", { keyVariable: "DEEPSEEK_API_KEY", getBaseUrl: () => "https://api.deepseek.com" }],
  [
    "qwen",
    {
      keyVariable: "DASHSCOPE_API_KEY",
      getBaseUrl: () => "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    },
  ],
]);

const SETTING_FORMATS = `${[...PRESETS.keys()].map((name) => `${name}:MODEL`).join(", ")}, https://HOST/v1#MODEL or mock`;

/**
 * Creates the model that `setting` specifies: `openai:MODEL`, `azure:DEPLOYMENT`, `deepseek:MODEL`, `qwen:MODEL`,
 * `https://HOST/v1#MODEL` or `mock`. No vendor's key is ever sent to another.
 */
export function selectModel(setting: string, options: ModelOptions = {}): ModelProvider {
  const { script = ["This is the mock model."], apiKey, baseURL, ...client } = options;
  const text = String(setting).trim();
  if (text.toLowerCase() === "mock") return mockModel(script);

  const [, url, hostedModel] = /^(https?:\/\/[^#]+)#(.+)$/i.exec(text) ?? [];
  if (url && hostedModel && URL.canParse(url)) {
    // Local servers accept any key, and the client requires one.
    const key = apiKey || readEnvironmentVariable("CHECKREIN_MODEL_KEY") || "no-key-given";
    return createChatCompletionsModel(hostedModel, {
      ...client,
      ...overrideOpenAiSettings(key),
      baseURL: baseURL ?? url,
      apiKey: key,
    });
  }

  const [, vendor = "", model] = /^(\w+):\s*(.+)$/.exec(text) ?? [];
  const name = vendor.toLowerCase();
  const preset = PRESETS.get(name);
  if (!preset || !model) throw new SetupError(`The model setting must be ${SETTING_FORMATS}.`);
  const key = apiKey || readEnvironmentVariable(preset.keyVariable);
  if (!key) throw new SetupError(`${name} needs a key. Set ${preset.keyVariable}, or pass \`apiKey\`.`);
  return createChatCompletionsModel(model, {
    ...client,
    ...(name !== "openai" && overrideOpenAiSettings(key)),
    baseURL: baseURL ?? preset.getBaseUrl(),
    apiKey: key,
  });
}

/** The client would otherwise read these from the environment, and send them to any host. */
function overrideOpenAiSettings(key: string): ClientOptions {
  const lines = readEnvironmentVariable("OPENAI_CUSTOM_HEADERS")?.split("\n") ?? [];
  const names = lines.flatMap((line) => /^([^:]+):/.exec(line)?.[1]?.trim().toLowerCase() ?? []);
  const unset = Object.fromEntries(names.map((name) => [name, null]));
  return { organization: null, project: null, defaultHeaders: { ...unset, authorization: `Bearer ${key}` } };
}

function readEnvironmentVariable(name: string): string | undefined {
  return process.env[name]?.trim();
}

function getAzureEndpoint(): string {
  const endpoint = readEnvironmentVariable("AZURE_OPENAI_ENDPOINT");
  if (endpoint && URL.canParse(endpoint)) return endpoint;
  throw new SetupError("azure needs AZURE_OPENAI_ENDPOINT, such as https://RESOURCE.openai.azure.com.");
}
