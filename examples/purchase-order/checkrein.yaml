version: 1

agents:
  buyer:
    declared_tools:
      look_up_order:
        read_only: true
        remember: { as: orders, key: args.order_id }
      expedite_order:
        require:
          - { that: args.order_id in facts.orders, else: Look the order up first. }
        transition: { workflow: purchase_order, key: args.order_id, to: expedited }
        needs_approval: true
      close_order:
        transition: { workflow: purchase_order, key: args.order_id, to: closed }

workflows:
  purchase_order:
    initial: open
    transitions: { open: [expedited, cancelled], expedited: [executed], executed: [closed] }
