packages:
  - packages/*
  - examples/*

allowBuilds:
  better-sqlite3: true
  esbuild: false

# Scripts never install on their own: `npm start` installs only what its example needs.
verifyDepsBeforeRun: false

# KaibanJS inlines these in its bundle and never loads them. They would bring over 100 packages, and
# would change the peers that other packages resolve to.
overrides:
  "kaibanjs>@kaibanjs/workflow": "-"
  "kaibanjs>@langchain/anthropic": "-"
  "kaibanjs>@langchain/community": "-"
  "kaibanjs>@langchain/deepseek": "-"
  "kaibanjs>@langchain/google-genai": "-"
  "kaibanjs>@langchain/mistralai": "-"
  "kaibanjs>@langchain/openai": "-"
  "kaibanjs>@langchain/xai": "-"
  "kaibanjs>langchain": "-"
  # Only a test reporter loads it, and `debug` would take its supports-color as a peer everywhere.
  "langsmith@0.3>chalk": "-"
  # An optional peer. Each version of it in the workspace would give LangChain another copy of itself.
  "openai>undici": "-"
