version: 1
agents:
  note-taker:
    declared_tools:
      list_directory:
        read_only: true
      read_text_file:
        read_only: true
        redact: [card_number]
      write_file:
        require:
          - { that: args.path.endsWith(".md"), else: Write Markdown files only. }
        needs_approval: true
