version: 1

agents:
  # The front desk may refund up to 10.
  front-desk:
    declared_tools:
      look_up_order: { read_only: true }
      issue_refund: { max_amount: 10 }

  billing:
    declared_tools:
      look_up_order:
        read_only: true
        remember: { as: orders, key: args.order_id }
      issue_refund:
        max_amount: 1000
        require:
          - that: args.order_id in facts.orders
            else: Look the order up first.
