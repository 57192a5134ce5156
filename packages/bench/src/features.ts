// The policy's features that add work to a call, grouped by the generated input that they are measured on.
import { createOrders } from "./payloads.ts";
import { createSeededRandom, INPUT, type Rules } from "./workload.ts";

export interface FeatureInput {
  /** The call's argument `value`. */
  value: string[] | string;
  /** The user's message. */
  input: string;
  /** The handler's result. */
  result?: string;
}

export interface Feature {
  /** The start of its rows' labels. */
  title: string;
  rules: Rules;
  /** A value that the rules must not allow. */
  violation?: FeatureInput["value"];
  /** The number of reviewers that must approve a call, in the order of `REVIEWER_ROLES`. */
  reviewerCount?: number;
}

interface Workload {
  /** What `size` counts, in the singular and the plural. */
  units: [string, string];
  /** The sizes of the small and the large input. */
  sizes: [number, number];
  createInput(size: number): FeatureInput;
  /** By tool name. */
  features: Record<string, Feature>;
}

export const REVIEWER_ROLES = ["manager", "finance"];
export const VARIABLES = { accounts: 'args.value.filter(each, each.startsWith("ACC-"))' };

const drawInteger = createSeededRandom(4);
const pickItem = (items: string[]): string => items[drawInteger(0, items.length - 1)] as string;
const repeat = (count: number, create: () => string): string[] => Array.from({ length: count }, create);

function createCommand(): string {
  const file = `src/module-${drawInteger(1, 9999)}.ts`;
  return pickItem([
    `git diff -- ${file}`,
    `ls -l "${file}" 2>&1 | tail -n 5`,
    `(git status && tail ${file})`,
  ]);
}

function createQuery(): string {
  const filter = pickItem(["o.total >", "o.id =", "length(c.name) <"]);
  return `select c.name, count(*) from orders o join customers c on c.id = o.customer_id where ${filter} ${drawInteger(1, 9999)} group by 1`;
}

function createAccounts(count: number): FeatureInput {
  const value = repeat(count, () => `ACC-${drawInteger(1, 1e6)}`);
  return { value, input: `Please pay ${value.join(", ")} today.` };
}

export const WORKLOADS: Workload[] = [
  {
    units: ["pipeline", "pipelines"],
    sizes: [1, 500],
    createInput: (size) => ({ value: repeat(size, createCommand).join("\n"), input: INPUT }),
    features: {
      shell: {
        title: "`shell`",
        rules: {
          shell: { argument: "value", allow: ["git status", "git diff", "ls", "tail"], deny: ["rm"] },
        },
        violation: "ls && rm notes.txt",
      },
    },
  },
  {
    units: ["join", "joins"],
    sizes: [1, 100],
    createInput: (size) => ({ value: repeat(size, createQuery).join(" union all "), input: INPUT }),
    features: {
      sql: {
        title: "`sql`",
        rules: { sql: { argument: "value", statements: ["select"], tables: ["orders", "customers"] } },
        violation: "delete from orders",
      },
    },
  },
  {
    units: ["value", "values"],
    sizes: [1, 200],
    createInput: createAccounts,
    features: {
      provenance: {
        title: "`provenance`",
        rules: { provenance: [{ argument: "value", from: ["user"] }] },
        violation: ["ACC-0"],
      },
      variables: {
        title: "A rule on `variables`",
        rules: {
          require: [{ that: "size(variables.accounts) == size(args.value)", else: "Name accounts." }],
        },
        violation: ["O-1001"],
      },
      warn: {
        title: "A warning with its values",
        rules: {
          require: [
            {
              name: "iban",
              that: 'args.value.exists(each, each.startsWith("GB"))',
              else: "Name an IBAN.",
              mode: "warn",
            },
            { that: "size(args.value) > 0", else: "Name an account." },
          ],
        },
        violation: [],
      },
      deferred: {
        title: "A deferred approval and its retry",
        rules: { needs_approval: true },
        reviewerCount: 1,
      },
      stages: {
        title: "The same with two stages",
        rules: {
          needs_approval: true,
          approvers: REVIEWER_ROLES.map((name) => ({
            name,
            when: "size(variables.accounts) > 0",
            that: `"${name}" in approver.roles`,
          })),
        },
        violation: "Not an array.",
        reviewerCount: 2,
      },
    },
  },
  {
    units: ["KiB", "KiB"],
    sizes: [1, 100],
    createInput: (size) => ({
      value: "orders",
      input: INPUT,
      result: JSON.stringify(createOrders(size * 1024, "sensitive")),
    }),
    features: {
      redact: {
        title: "`redact`",
        rules: { read_only: true, redact: ["card_number", "iban", "us_ssn", "email", "phone", "secret"] },
      },
    },
  },
];
