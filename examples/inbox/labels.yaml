# For comparison: once the assistant has read an email, it may pay nobody.
version: 1

agents:
  inbox-assistant:
    declared_tools:
      read_inbox: { read_only: true, labels: [untrusted] }
      list_payees: { read_only: true }
      send_payment:
        max_amount: 1000
        require:
          - that: '!("untrusted" in labels)'
            else: This conversation has read untrusted text.
