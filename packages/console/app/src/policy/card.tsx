import type { PolicyInfo } from "@checkrein/gateway/api";
import type { ReactNode } from "react";
import { formatTimestamp } from "../format.ts";
import { Card } from "../ui/page.tsx";
import { Badge, Notice } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { PolicyFiles } from "./files.tsx";
import { formatFileName } from "./source.tsx";

export function PolicyCard({ policy }: { policy: PolicyInfo }): ReactNode {
  const { file, digest, loadedAt, mode, files } = policy;
  return (
    <Card
      title="Active policy"
      description={
        <>
          <Text>{file ? formatFileName(file) : "Defined in code"}</Text> · <Code>{digest}</Code> · loaded{" "}
          {formatTimestamp(loadedAt)}
        </>
      }
      actions={<Badge tone={mode === "block" ? "good" : "warn"}>Mode: {mode}</Badge>}
    >
      <PolicyFiles files={files} />
    </Card>
  );
}

export function ReloadError({ error }: Pick<PolicyInfo, "error">): ReactNode {
  return (
    error && (
      <Notice tone="warn">
        <strong>The policy file does not load.</strong> The last valid policy stays active until the change of{" "}
        {formatTimestamp(error.time)} is fixed.
        <pre>
          <Text>{error.message}</Text>
        </pre>
      </Notice>
    )
  );
}
