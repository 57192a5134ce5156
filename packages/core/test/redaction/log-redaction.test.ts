import { describe, expect, test } from "vitest";
import { redactForLog } from "../../src/redaction/log-redaction.ts";

const RANDOM = "aB3dE5gH7j".repeat(7);
const HEADER = "-----BEGIN PRIVATE KEY-----";
const FOOTER = "-----END PRIVATE KEY-----";

const TEMPLATES = [
  "echo cookie: x; CMD",
  "echo cookie: a=b; CMD",
  "echo Cookie: a=b;CMD",
  "echo password=hunter2;CMD",
  "echo password=hunter2&&CMD",
  "echo password=hunter2|CMD",
  "echo password=hunter2\nCMD",
  "PASSWORD= CMD",
  "PASSWORD=hunter2 CMD",
  "echo password=hunter2$(CMD)",
  "echo password=hunter2`CMD`",
  "echo password=`CMD`",
  'echo password="hunter2$(CMD)"',
  "echo password='hunter2; CMD'",
  'echo password="hunter2;CMD',
  "echo 'password=\"x';CMD;echo '\"'",
  'echo "password=\'x";CMD;echo "\'"',
  "eval password='hunter2;CMD'",
  'secret="sudo CMD"; $secret',
  "echo Authorization: Digest a=b; CMD",
  "curl https://app:hunter2$(CMD)@host.example",
  "echo https://app:hunter2;CMD;@host.example",
  "password: |\n  CMD",
  "curl https://x-access-token:hunter2@host.example/CMD",
  "password: hunter2 & CMD",
  "user,password\ndana,hunter2;CMD",
  "echo <password>hunter2; CMD; </password>",
  `echo ${HEADER}; CMD`,
  `echo ${HEADER}\nCMD`,
  `echo ${HEADER}\n${RANDOM}\nCMD`,
  `echo ${HEADER}\n${RANDOM}\nCMD\necho ${FOOTER}`,
  `echo ${HEADER} ${RANDOM}; CMD; ${FOOTER}`,
  'echo {"password":"$(CMD)"}',
  'echo {"secret":["$(CMD)"]}',
  'echo {"secret":[ ; CMD',
  'echo "{"password":"x;CMD;"}"',
  `echo {"a":"password=hunter2; CMD; ${"b".repeat(2000)}`,
  "echo \x1b[1mpassword=hunter2\x1b[0m;CMD",
];

describe.each(["SECOND_COMMAND", "reboot", "rm -rf /srv/data", "./deploy2.sh"])(
  "the command %j",
  (command) => {
    test.each(TEMPLATES.map((template, index) => [index, template]))(
      "stays visible in template %i",
      (_, template) => {
        expect(redactForLog({ command: template.replace("CMD", command) }).command).toContain(command);
      },
    );

    test.each(["hunter2; CMD", "hunter2$(CMD)", "hunter2\nCMD"])(
      "stays visible in the value %j",
      (template) => {
        const value = template.replace("CMD", command);
        for (const args of [
          { password: value },
          { credentials: { a: [value] } },
          { name: "DB_PASSWORD", value },
        ]) {
          const displayed = JSON.stringify(redactForLog(args));
          expect(displayed).toContain(command);
          expect(displayed).not.toContain("hunter2");
        }
      },
    );
  },
);

test.each([
  "echo password=«hunter2»; reboot",
  "echo token=«aB3dE5gH7j»$AWS_SECRET > /etc/hosts",
  "login --password '«a&b;c|d<9»' && ls",
  'password = "«correct horse battery staple»"',
  `curl -H 'Authorization: «Bearer ${RANDOM}»' host.example`,
  `curl -d '{"password":"«a&b;9»"}' host.example`,
  `echo Cookie: «a=b»; theme=dark; sid=«${RANDOM}»`,
  `«${HEADER}\n${RANDOM}\n${RANDOM}\nab==\n${FOOTER}»\nreboot`,
  "password: |\n  «hunter2»\nport: 1",
  "curl https://app:«hunter2»@other.example#@host.example",
  "pay «4242 4242 4242 4242»; reboot",
])("redacts only the secret in %j", (sample) => {
  expect(redactForLog(sample.replace(/[«»]/g, ""))).toBe(sample.replace(/«[^»]*»/g, "[redacted]"));
});

test("redacts a whole value that contains operators but no command", () => {
  expect(redactForLog({ password: "a&b;c|d", credentials: { pin: 1234 } })).toEqual({
    password: "[redacted]",
    credentials: { pin: "[redacted]" },
  });
});
