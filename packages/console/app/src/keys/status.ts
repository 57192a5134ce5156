import type { KeyInfo } from "@checkrein/gateway/api";
import { getGatewayTime } from "../api/request.ts";

export const isActiveKey = ({ revokedAt, expiresAt = Infinity }: KeyInfo): boolean =>
  revokedAt === undefined && expiresAt > getGatewayTime();

/** With `tenants`, also true for a key that is restricted to tenants. */
export const isActiveAdminKey = (key: KeyInfo, tenants?: string[]): boolean =>
  key.kind === "admin" && isActiveKey(key) && (tenants !== undefined || key.tenants === undefined);
