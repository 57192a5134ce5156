import { hash, randomBytes } from "node:crypto";

/** Returns 256 random bits. That is enough entropy to store the secret under a fast hash. */
export function createSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function computeDigest(secret: string): string {
  return hash("sha256", secret, "hex");
}
