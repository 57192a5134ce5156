import { expect, test } from "vitest";
import { compileExpression } from "../../../src/expression/expression.ts";

const matchGlob = (x, y) => compileExpression("glob(x, y)").evaluate({ x, y });

test.each([
  ["src/a.ts", "src/*.ts", true],
  ["src/b/a.ts", "src/*.ts", false],
  ["src/a.ts", "src/**/*.ts", true],
  ["src/b/c/a.ts", "./src/**/*.{js,ts}", true],
  ["src", "src/**", true],
  ["a/b", "a[ -~]b", false],
  ["a.b", "a[ -~]b", true],
  ["a0b", "a[ -~]b", true],
  ["A", "[!-a]", true],
  ["-", "[!-a]", false],
  ["src2/a", "src/**", false],
  ["a/b", "**", true],
  ["a/b", "a**", false],
  ["docs/a", "{src/**,docs/**}", true],
  ["/repo/.env", "**/.env", true],
  [".env", "**/.env", true],
  ["src/.git/config", "src/**", true],
  [".env", "*", true],
  ["a\n/.env", "**/.env", true],
  ["a.ts\n", "*.ts", false],
  ["src/../secrets/key", "src/**", false],
  ["./src//../secrets/key/", "secrets/*", true],
  ["/src/a", "src/**", false],
  ["C:\\repo\\a.ts", "C:/repo/*", true],
  ["a1😀", "[a-c][!a]?", true],
  ["a/b", "a[!x]b", false],
  ["app/(shop)/[id]/a+b", "app/(shop)/\\[id\\]/a+b", true],
  ["axts", "a.ts", false],
  ["A.ts", "a.ts", false],
  ["a".repeat(4000), `${"*a".repeat(30)}b`, false],
])("glob(%j, %j) is %j", (path, pattern, expected) => expect(matchGlob(path, pattern)).toBe(expected));

test.each([
  ["../a", "**"],
  ["src/../../a", "**"],
  ["src/..\\a", "src/*"],
  ["a\0.ts", "*.ts"],
  ["", "*"],
  ["a".repeat(4097), "*"],
  [7, "*"],
  ["a", "!b"],
  ["a", "@(a|b)"],
  ["a", "{a,b"],
])("glob(%j, %j) is an error", (path, pattern) => expect(() => matchGlob(path, pattern)).toThrow());
