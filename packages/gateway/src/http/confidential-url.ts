const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** False if a request to `address` would cross a network unencrypted. */
export function isConfidential(address: string): boolean {
  const parsed = URL.parse(address);
  return parsed?.protocol !== "http:" || LOOPBACK_HOST.test(parsed.hostname);
}
