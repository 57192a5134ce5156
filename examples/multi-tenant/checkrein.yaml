version: 1
agents:
  support:
    declared_tools:
      look_up_order:
        read_only: true
        remember: { as: orders, key: args.order_id }
      issue_refund:
        require:
          - name: known-order
            that: args.order_id in facts.orders
            else: Look the order up first.
        limits:
          - { name: daily-refunds, sum: amount, by: tenant, per: 24h, max: 1000 }
        needs_approval: true
        approval_timeout: 36h
        approvers:
          - { name: customer, that: approver.id == user }
          - { name: manager, when: amount > 100, that: '"manager" in approver.roles' }
