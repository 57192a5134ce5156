import { readPages } from "./helpers/pages.ts";
import { testYamlBlocks } from "./helpers/policies.ts";

testYamlBlocks(readPages());
