version: 1

agents:
  support-assistant:
    # A tool that is not listed here is blocked, such as delete_all_orders.
    declared_tools:
      look_up_order:
        read_only: true
        remember: { as: orders, key: args.order_id }
      issue_refund:
        max_amount: 1000
        require:
          - that: args.order_id in facts.orders
            else: Look the order up first.
          - that: amount <= facts.orders[args.order_id].total
            else: That is more than the order cost.
