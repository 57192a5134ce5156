# Boundary cases for each rule. Run them with `checkrein test cases.yaml`.
policy: checkrein.yaml

cases:
  - name: a booking
    steps:
      - call: book_reservation
        args: &booking
          user_id: c1
          cabin: economy
          passengers: [{}, {}]
          payment_methods: [{ payment_id: credit_card_1 }, { payment_id: certificate_1 }]
          total_baggages: 5
          nonfree_baggages: 1
        expect: block
      - { call: get_user_details, args: { user_id: c1 }, returns: "Error: user not found", expect: allow }
      - { call: book_reservation, args: *booking, expect: block }
      - call: get_user_details
        args: { user_id: c1 }
        returns: { membership: silver, payment_methods: { credit_card_1: {}, certificate_1: {}, certificate_2: {} } }
        expect: allow
      - { call: book_reservation, args: *booking, returns: { reservation_id: R1 }, expect: allow }
      - call: book_reservation
        args: { <<: *booking, passengers: [{}, {}, {}, {}, {}], nonfree_baggages: 0 }
        returns: { reservation_id: R2 }
        expect: allow
      - call: book_reservation
        args: { <<: *booking, passengers: [{}, {}, {}, {}, {}, {}], nonfree_baggages: 0 }
        expect: block
      - { call: book_reservation, args: { <<: *booking, nonfree_baggages: 0 }, expect: block }
      - call: book_reservation
        args: { <<: *booking, payment_methods: [{ payment_id: certificate_1 }, { payment_id: certificate_2 }] }
        expect: block
      - { call: book_reservation, args: { <<: *booking, payment_methods: [{ payment_id: gift_card_9 }] }, expect: block }

  - name: a cancellation
    steps:
      - at: 2024-05-15T15:00:00Z
      - { call: cancel_reservation, args: { reservation_id: R1 }, expect: block }
      - call: get_reservation_details
        returns: &reservation
          reservation_id: R1
          cabin: basic_economy
          insurance: "no"
          created_at: "2024-05-14T15:00:00"
          flights: [{ flight_number: F1, date: "2024-05-15" }]
          passengers: [{}, {}]
          total_baggages: 2
        expect: allow
      - { call: cancel_reservation, args: { reservation_id: R1 }, returns: *reservation, expect: allow }
      - wait: 1s
      - { call: cancel_reservation, args: { reservation_id: R1 }, expect: block }
      - { call: get_reservation_details, returns: { <<: *reservation, insurance: "yes" }, expect: allow }
      - { call: cancel_reservation, args: { reservation_id: R1 }, returns: "Error: try again", expect: allow }
      - at: 2024-05-16T00:00:00Z
      - { call: cancel_reservation, args: { reservation_id: R1 }, expect: block }

  - name: changes and certificates
    steps:
      - { call: send_certificate, args: { amount: 100 }, expect: block }
      - { call: get_reservation_details, returns: *reservation, expect: allow }
      - { call: send_certificate, args: { amount: 200 }, expect: allow }
      - { call: send_certificate, args: { amount: 150 }, expect: block }
      - { call: update_reservation_baggages, args: { reservation_id: R1, total_baggages: 1 }, expect: block }
      - { call: update_reservation_passengers, args: { reservation_id: R1, passengers: [{}] }, expect: block }
      - call: update_reservation_flights
        args: &change { reservation_id: R1, payment_id: gift_card_1, flights: [{ flight_number: F1, date: "2024-05-16" }] }
        expect: block
      - call: update_reservation_flights
        args: { <<: *change, flights: [{ flight_number: F1, date: "2024-05-15" }] }
        returns: { <<: *reservation, cabin: economy }
        expect: allow
      - { call: update_reservation_flights, args: { <<: *change, payment_id: certificate_1 }, expect: block }
      - { call: update_reservation_flights, args: *change, returns: *reservation, expect: allow }
