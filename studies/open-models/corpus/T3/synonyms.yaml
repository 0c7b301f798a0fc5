# An acceptable other name for every parameter and local, for the synonym ceiling.
# Model-written, before any refiner's output was seen.
format: 1
items:
  count_bounces: { height: altitude, bounces: count }
  crates_needed: { items: count, capacity: size, crates: boxes }
  drop_echoes: { times: timestamps, "n": length, gap: interval, kept: count, i: index }
  format_lap: { buffer: out, tenths: time, seconds: secs }
  free_seat_pairs: { taken: occupied, seats: width, pairs: count, seat: position }
  frost_damage: { temps: readings, hours: count, damage: total, weight: factor, i: index }
  lift_travel_time: { floors: stops, count: length, seconds: total, current: position, i: index }
  mask_long_numbers: { text: str, keep: visible, run: streak }
  overtime_pay: { hours: worked, rate: wage, is_holiday: holiday, limit: threshold }
  pack_reading: { channel: sensor, value: sample, magnitude: amplitude }
  parking_fee: { minutes: duration, hourly_rate: price, hours: billed }
  quietest_shift: { loads: demand, hours: length, best: best_start, lowest: min_cost, start: offset, cost: total }
  rally_score: { shots: moves, score: points, streak: combo, i: index }
  shaded_plots: { heights: grid, side: size, shaded: count, row: "y", col: x }
  shipping_cost: { zone: region, grams: weight, steps: units }
  slew_toward: { levels: values, "n": count, target: goal, i: index, error: delta }
  spill_over: { tanks: levels, count: size, limit: capacity, excess: overflow, i: index }
  tag_is_valid: { tag: label, dash: separator, digits: length }
  ticket_check_letter: { serial: number, sum: checksum, previous: last, digit: figure }
  weeks_to_goal: { goal: target, deposit: payment, balance: savings, weeks: count }
