#!/usr/bin/env bash
# Installs the coding agents for the `hosts` tests into a directory. At 800 MB, they are no dependency of the workspace.
set -euo pipefail

mkdir -p "$1"
npm install --prefix "$1" --no-audit --no-fund --prefer-offline --save-exact \
  @anthropic-ai/claude-code@2.1.359 @openai/codex@0.177.4 @google/gemini-cli@0.72.0
