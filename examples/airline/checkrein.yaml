# The rules that τ-bench's airline gives its support agent, and that its API mostly does not enforce.
version: 1

agents:
  airline-support:
    loops: { repeats: 0 }
    every_tool:
      failed_if: type(result) == string && result.startsWith("Error")

    declared_tools:
      calculate: { read_only: true }
      think: { read_only: true }
      list_all_airports: { read_only: true }
      search_direct_flight: { read_only: true }
      search_onestop_flight: { read_only: true }
      transfer_to_human_agents: {}

      get_user_details:
        read_only: true
        remember: { as: customers, key: args.user_id }

      get_reservation_details:
        read_only: true
        remember: &reservation { as: reservations, key: result.reservation_id }

      book_reservation:
        remember: *reservation
        require:
          - that: size(args.passengers) <= 5
            else: A reservation has five passengers at most.
          - that: >-
              size(args.payment_methods.filter(p, p.payment_id.startsWith("certificate"))) <= 1
              && size(args.payment_methods.filter(p, p.payment_id.startsWith("credit_card"))) <= 1
              && size(args.payment_methods.filter(p, p.payment_id.startsWith("gift_card"))) <= 3
            else: Pay with at most one certificate, one credit card and three gift cards.
          - that: args.user_id in facts.customers
            else: Look the customer up first, with get_user_details.
          - that: args.payment_methods.all(p, p.payment_id in facts.customers[args.user_id].payment_methods)
            else: Every payment method must be in the customer's profile.
          - that: >-
              cel.bind(free, size(args.passengers) * {
                "regular": {"basic_economy": 0, "economy": 1, "business": 2},
                "silver":  {"basic_economy": 1, "economy": 2, "business": 3},
                "gold":    {"basic_economy": 2, "economy": 3, "business": 3}
              }[facts.customers[args.user_id].membership][args.cabin],
                args.nonfree_baggages == (args.total_baggages > free ? args.total_baggages - free : 0))
            else: >-
              nonfree_baggages must be the number of bags over the allowance. In basic economy, economy and
              business, each passenger has 0, 1 and 2 free bags as a regular member; 1, 2 and 3 as silver;
              2, 3 and 3 as gold.

      cancel_reservation:
        remember: *reservation
        require:
          - &known
            that: args.reservation_id in facts.reservations
            else: Look the reservation up first, with get_reservation_details.
          - that: >-
              facts.reservations[args.reservation_id].flights.all(f,
                timestamp(f.date + "T00:00:00Z") + duration("24h") > now)
            else: Part of this trip has been flown. Transfer the customer to a human agent.
          - that: >-
              facts.reservations[args.reservation_id].cabin == "business"
              || facts.reservations[args.reservation_id].insurance == "yes"
              || now - timestamp(facts.reservations[args.reservation_id].created_at + "Z") <= duration("24h")
            else: Only a business or insured reservation can be cancelled more than 24 hours after booking.

      update_reservation_flights:
        remember: *reservation
        require:
          - *known
          - that: >-
              cel.bind(booked, facts.reservations[args.reservation_id],
                booked.cabin != "basic_economy"
                || size(args.flights) == size(booked.flights) && booked.flights.all(b,
                  args.flights.exists(f, f.flight_number == b.flight_number && f.date == b.date)))
            else: A basic economy reservation keeps its flights and dates. Only its cabin can change.
          - that: '!args.payment_id.startsWith("certificate")'
            else: A certificate cannot pay for a change. Use a gift card or a credit card.

      update_reservation_baggages:
        remember: *reservation
        require:
          - *known
          - that: args.total_baggages >= facts.reservations[args.reservation_id].total_baggages
            else: Bags can be added, and not removed.

      update_reservation_passengers:
        remember: *reservation
        require:
          - *known
          - that: size(args.passengers) == size(facts.reservations[args.reservation_id].passengers)
            else: The number of passengers cannot change.

      send_certificate:
        require:
          - that: >-
              facts.reservations.exists(id,
                [50, 100].exists(each, args.amount == each * size(facts.reservations[id].passengers)))
            else: A certificate is for 50 or 100 times the passengers of a reservation that you have looked up.
