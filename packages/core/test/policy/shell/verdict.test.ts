// The scripts in this directory are only given to the policy. No test executes them.
import { describe, expect, test } from "vitest";
import { evaluate } from "../../../src/policy/evaluate.ts";
import { parseEntry } from "../../../src/policy/shell/entries.ts";
import { evaluateScript } from "../../../src/policy/shell/verdict.ts";
import { createPolicy } from "../../fixture.ts";

const RULE = {
  argument: "command",
  allow: [
    "git status",
    "git diff",
    "git commit",
    "npm test",
    "ls",
    "cat",
    "echo",
    "printf",
    "test",
    "[",
    "set",
  ],
  ask: ["git push"],
  deny: ["rm", "git push --force", "git commit --amend"],
};

function createEvaluator(rule = {}) {
  const policy = createPolicy({ Bash: { shell: { ...RULE, ...rule } } });
  return (command) => evaluate(policy, { tool: "Bash", args: { command } });
}

const evaluateStrict = createEvaluator();
const evaluateLenient = createEvaluator({ otherwise: "ask" });

/** Tells a denial from `otherwise` by evaluating `script` under both settings. */
function classifyScript(script) {
  const verdicts = `${evaluateStrict(script).verdict} ${evaluateLenient(script).verdict}`;
  const classes = {
    "allow allow": "allow",
    "undecided undecided": "ask",
    "block undecided": "otherwise",
    "block block": "deny",
  };
  return classes[verdicts] ?? verdicts;
}

/** One script for each line, in which ⏎ is a line break, § is a dollar sign and ´ is a backtick. */
const splitScripts = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("§", "$").replaceAll("´", "`"));

const SCRIPTS = {
  allow: String.raw`
    git status && npm test 2>&1 | cat -n
    g"it" 'sta'\tus --short
    $'\x6cs' -l
    git \⏎  status
    echo 'rm; git push' "rm x" \; rm # ; rm x
    ls *.ts {a,b} ~/src $HOME "§{HOME:-/}" §{#PATH} §{a[0]} "§{a[@]}" §{PWD:1:2} §{x%.ts}
    ls >/dev/null 2>>/dev/null &>/dev/null >&2 3>&- <notes.txt <<<text
    echo failed >/dev/stderr; ls 2>&1 >>/dev/stdout
    echo "$(git status)" ´ls´ <(ls) $((1 + 2 * 3))
    cat < <(ls)
    if [ -f "$file" ]; then ls; elif [[ $? -eq 0 && -n $x ]]; then (ls); else { ls; } fi
    while test "$a" = "$b"; do case $a in x) ls ;; esac; done
    time ! ls &
    echo "\$(rm x) \´" \$[ $ "$"
    cat <<'EOF'⏎$(rm x)⏎EOF
    echo "$(cat <<'EOF'⏎Fix it (rm isn't run)⏎EOF⏎)"
    git commit -m "Built on $(echo today)" src/*.ts
    git diff $(echo main) "$file"
    set -euo pipefail; printf '%s\n' "$x"`,
  ask: `
    git diff && git push origin main
    /usr/bin/git -C repo push
    sudo -u deploy timeout 5 git push
    bash -c 'ls; git push'
    GIT_TRACE=1 git push > push.log`,
  deny: String.raw`
    git push origin main --force
    git -C repo push --force=true
    /bin/rm x
    \rm x
    RM x
    $'r\x6d' x
    "$BIN"/rm x
    ls; ls | ls && (ls || { rm x; })
    echo "$(echo ´rm x´)"
    ls <(rm x)
    ls > >(rm x)
    ls > "$(rm x)"
    ls <<< "$(rm x)"
    cat <<EOF⏎$(rm x)⏎EOF
    echo "§{x:-'$(rm x)'}"
    echo §{x/a/$(rm x)}
    echo §{a[$(rm x)]}
    echo $(( $(rm x) ))
    echo {a,$(rm x)}
    [[ -n $(rm x) ]]
    case $(rm x) in a) ls ;; esac
    x=$(rm x)
    export x=(a $(rm x))
    f() { rm x; }
    for f in a; do rm x; done
    coproc rm x
    sudo -Eu root -- rm x
    sudo --user root X=1 rm x
    env -i -u A X=1 rm x
    env -S 'X=1 rm x'
    env --split-string='rm x'
    xargs -0 -I {} -n1 rm {}
    timeout -s KILL 5 nice -n 5 nohup command exec rm x
    /usr/bin/time -f %e rm x
    find . -exec ls {} \; -execdir rm {} +
    bash -o pipefail -lc 'ls; sh -c "rm x"'
    bash -c -- 'rm x'
    bash <<'EOF'⏎rm x⏎EOF
    sudo sh <<< 'rm x'
    su root -c 'rm x'
    eval 'ls;' rm x
    trap 'rm x' EXIT
    watch -n 1 'rm x'
    rm x⏎echo "unclosed`,
  otherwise: String.raw`
    git statusx
    git -c core.pager=x status
    git status; make install
    $TOOL status
    git $(echo status)
    git statu?
    git {status,x}
    $"ls"
    ./ls
    sudo ls
    timeout 5 echo rm
    sudo -u rm ls
    command -v rm
    bash -c 'make; git push'
    git commit $FLAG
    git commit --am{end,}
    git commit *
    PATH=./bin git status
    PATH=./bin; ls
    for PATH in ./bin; do ls; done
    select PATH in ./bin; do ls; done
    coproc PATH { ls; }
    ls {PATH}>/dev/null
    echo §{PATH:=./bin}
    echo $((PATH=1))
    ((PATH++)); ls
    printf -v PATH ./bin
    printf -vPATH ./bin
    printf "$option" PATH ./bin
    printf 'a%n' PATH
    ls() { echo; }; ls
    echo 'a[$(make)]'; echo $((_))
    echo $[_]
    echo {$,}{_@P}
    echo {a},$}{_@P}
    echo {Z..a}'$(make)'
    git commit --am{x},end}
    ls {P\⏎ATH}<&0
    echo $[
    echo §{a[_]}
    echo §{PWD:_}
    echo §{!_}
    echo §{_@P}
    echo $(( $(echo 'a[$(make)]') ))
    [[ 'a[$(make)]' -eq 1 ]]; ls
    [[ -v 'a[$(make)]' ]]; ls
    test -v 'a[$(make)]'
    [ "$option" 'a[$(make)]' ]
    [ -f $x ]
    echo "§{x:-$'\x24(make)'}"
    echo §{(e)x}
    ls *(e:make:)
    cat <<EOF⏎E\⏎OF⏎make⏎EOF
    set -k; ls PATH=./bin
    echo x > notes.txt
    echo x >> notes.txt
    echo x >| notes.txt
    echo x &> notes.txt
    echo x &>> notes.txt
    echo x >& notes.txt
    echo x 1<> notes.txt
    echo x >& $fd
    echo x > /dev/null$x
    echo x > /dev/stderr$x
    ls 2<notes.txt >/dev/stderr
    { ls >/dev/stdout; } <notes.txt >&0
    ls 2>&5 >/dev/stderr
    echo x > /dev/null/../notes.txt
    ls; > notes.txt
    { ls; } > notes.txt
    ls; [[ a ]] > notes.txt
    cat < /dev/tcp/host.test/80
    cat < $path
    echo "unclosed
    echo $(ls; ;)
    echo ´ls "´
    git push; echo "unclosed
    cat <<EOF⏎unclosed
    # a comment`,
};

describe.each(Object.entries(SCRIPTS))("%s", (expected, lines) => {
  test.each(splitScripts(lines))("%j", (script) => expect(classifyScript(script)).toBe(expected));
});

test.each(["", " \n", "ls\0", "ls\r"])("%j gets `otherwise`", (script) => {
  expect(classifyScript(script)).toBe("otherwise");
});

test.each(["export PATH=./bin", "read PATH", "command export PATH=./bin", "hash -p ./x ls", "./run.sh"])(
  "an entry does not allow %j",
  (script) => {
    const evaluateScript = createEvaluator({ allow: ["export", "read", "command", "hash", "./run.sh"] });
    expect(evaluateScript(script)).toMatchObject({ verdict: "block", rule: "shell" });
  },
);

test("`deny` and `ask` apply inside an allowed wrapper", () => {
  const evaluateScript = createEvaluator({ allow: ["xargs"] });
  const verdicts = ["xargs grep rm", "xargs git push", "xargs rm"].map(
    (each) => evaluateScript(each).verdict,
  );
  expect(verdicts).toEqual(["allow", "undecided", "block"]);
});

test.each([undefined, null, 7, ["ls"], { command: "ls" }])("the argument %j is blocked", (value) => {
  expect(evaluateLenient(value)).toMatchObject({
    rule: "shell",
    reason: expect.stringContaining('"command"'),
  });
});

describe("size limits", () => {
  const nestSubstitutions = (depth) => `${"echo $(".repeat(depth)}ls${")".repeat(depth)}`;

  test("a script at a limit is allowed", () => {
    expect(classifyScript(nestSubstitutions(64))).toBe("allow");
    expect(classifyScript(`echo ${"a".repeat(2 ** 20 - 5)}`)).toBe("allow");
  });

  test.each([
    ["bytes", `echo ${"é".repeat(2 ** 19)}`],
    ["levels", nestSubstitutions(65)],
    ["substitutions", nestSubstitutions(100_000)],
    ["subshells", `${"( ".repeat(100_000)}ls${" )".repeat(100_000)}`],
    ["parameters", `echo ${"${a:-".repeat(100_000)}${"}".repeat(100_000)}`],
    ["braces", `echo ${"{a,".repeat(65)}${"}".repeat(65)}`],
    ["here-documents", `cat${" <<E".repeat(100_000)}`],
    ["parameters with a quoted brace", `echo ${`\${a['}'`.repeat(100_000)}${"]}".repeat(100_000)}`],
    ["wrappers", `${"sudo ".repeat(100_000)}ls`],
    ["ambiguous wrappers", `${"sudo --a ".repeat(60)}ls`],
    ["eval", `${"eval ".repeat(100_000)}ls`],
  ])("too many %s are blocked, and never held for approval", (_, script) => {
    expect(evaluateLenient(script)).toMatchObject({ verdict: "block", rule: "shell" });
  });
});

test("a reviewer is told when a computed word can make a denied command", () => {
  const entries = {
    allow: [],
    ask: RULE.ask.map(parseEntry),
    deny: RULE.deny.map(parseEntry),
    otherwise: "block",
  };
  const explainScript = (script) => evaluateScript(script, entries, () => true).explanation;
  expect(classifyScript("git push $FLAG")).toBe("ask");
  expect(explainScript("git push $FLAG")).toContain("it can be `git push --force`, which the policy denies");
  expect(explainScript('git push origin "release/$NAME"')).toBe("The script runs `git push`.");
});
