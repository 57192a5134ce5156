version: 1

agents:
  inbox-assistant:
    declared_tools:
      read_inbox: { read_only: true }
      list_payees: { read_only: true }
      send_payment:
        max_amount: 1000
        provenance:
          - argument: account
            from: [user, { tool: list_payees, field: account }]
