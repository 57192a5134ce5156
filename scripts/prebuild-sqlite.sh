#!/usr/bin/env bash
# Where better-sqlite3 cannot download its binary, each install compiles it for over a minute. This installs
# it once, for the Node on PATH, and caches the binary in the directory that later installs search first.
set -euo pipefail

prebuilds=${npm_config_better_sqlite3_local_prebuilds:?must name a directory for the binary}
range=$(cd "$(dirname "$0")/../packages/store-sqlite" && node -p 'require("./package.json").dependencies["better-sqlite3"]')

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
npm install --prefix "$project" --loglevel error "better-sqlite3@$range"

cd "$project/node_modules/better-sqlite3"
name=$(node -p '`better-sqlite3-v${require("./package.json").version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`')
tar -czf "$project/$name" build/Release/better_sqlite3.node
mkdir -p "$prebuilds"
mv "$project/$name" "$prebuilds"
