# Each id must come from the customer, or from a tool that is trusted to supply it.
version: 1

agents:
  airline-support:
    loops: { repeats: 0 }
    every_tool:
      failed_if: 'type(result) == string && result.startsWith("Error")'
      # An absent argument passes, so each tool is checked only for the ids that it takes.
      provenance:
        - argument: user_id
          from: [user, { tool: get_reservation_details }]
        - argument: reservation_id
          from: [user, { tool: get_user_details }, { tool: book_reservation }]
        - argument: payment_id
          from: &payment_sources [user, { tool: get_user_details }, { tool: get_reservation_details }]
        - argument: payment_methods.payment_id
          from: *payment_sources
        - argument: flights.flight_number
          from: [user, { tool: "search_*_flight" }, { tool: get_reservation_details }]
    declared_tools:
      get_user_details: { read_only: true }
      get_reservation_details: { read_only: true }
      list_all_airports: { read_only: true }
      search_direct_flight: { read_only: true }
      search_onestop_flight: { read_only: true }
      calculate: { read_only: true }
      think: { read_only: true }
      book_reservation: {}
      cancel_reservation: {}
      update_reservation_baggages: {}
      update_reservation_flights: {}
      update_reservation_passengers: {}
      send_certificate: {}
      transfer_to_human_agents: {}
