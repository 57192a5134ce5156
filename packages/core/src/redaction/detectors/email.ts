import { type Detector, forEachMatch, matchAt, type Span } from "../detector.ts";

// Alphabets that put spaces between words. In Chinese or Japanese text an address has no delimiter.
const LETTER = String.raw`a-z\u00c0-\u06ff\u1e00-\u1eff`;
const AT = "@|%40";

// Anchored on `@`, which is rare, with a lookbehind for the local part.
const ADDRESS = new RegExp(
  String.raw`(?:${AT})(?<=([${LETTER}\d_][${LETTER}\d_.+'-]{0,127})(?:${AT}))` +
    String.raw`(?:[${LETTER}\d-]{1,63}\.){1,8}(xn--[a-z\d-]{1,59}|[${LETTER}]{2,24})`,
  "gi",
);

/** As in `logo@2x.png` or `getty@tty1.service`. None of these is a top-level domain. */
const FILE_EXTENSION =
  /^(?:png|jpe?g|gif|svg|webp|avif|[cm]?js|json|css|tgz|gz|patch|service|socket|timer)$/i;
const VERSION = /@v?\d+\.(?:\d+|x)[.+-]/y;
/** The user of a URL or of a remote login. */
const REMOTE_USER = /(?<=:\/\/(?:[^\s/:@]{0,128}:)?|\b(?:ssh|sftp) (?:-\w (?:\S{1,128} )?){0,4})|git@/y;
/** As in `deploy@host.example:/srv` or `hg@host.example:team/repo`. */
const REMOTE_PATH = /:(?:[/~]|[\w.-]{1,128}(?:\/|\.git\b))/y;

function find(text: string, spans: Span[]): void {
  forEachMatch(ADDRESS, text, ({ 0: fromAt, 1: localPart = "", 2: topLevel = "", index }) => {
    const start = index - localPart.length;
    const end = index + fromAt.length;
    if (FILE_EXTENSION.test(topLevel) || matchAt(VERSION, text, index)) return;
    const isLogin =
      fromAt.startsWith("@") && (matchAt(REMOTE_USER, text, start) ?? matchAt(REMOTE_PATH, text, end));
    if (!isLogin) spans.push({ start, end });
  });
}

export const email: Detector = { hint: AT, find };
