format: 1
items:
  bubble_sort: { arr: array, "n": size, i: pass, j: index, temp: swap }
  caesar_cipher: { text: message, shift: offset, p: ptr }
  clamp: { value: x, min: low, max: high }
  djb2_hash: { str: key, hash: digest }
  find_max: { arr: values, "n": count, max: largest, i: index }
  is_palindrome: { str: text, left: start, right: end }
  is_prime: { "n": num, i: divisor }
  linear_search: { arr: array, size: length, key: target, i: index }
  matrix_multiply: { a: left, b: right, result: product, "n": size, i: row, j: col, sum: total, k: inner }
  newton_sqrt: { x: value, guess: estimate, i: iteration }
  string_to_int: { str: text, sign: multiplier, result: value }
  count_bounces: { height: altitude, bounces: count }
  crates_needed: { items: count, capacity: size, crates: boxes }
  frost_damage: { temps: readings, hours: count, damage: total, weight: factor, i: index }
  lift_travel_time: { floors: stops, count: length, seconds: total, current: position, i: index }
  mask_long_numbers: { text: str, keep: visible, run: streak }
  overtime_pay: { hours: worked, rate: wage, is_holiday: holiday, limit: threshold }
  parking_fee: { minutes: duration, hourly_rate: price, hours: billed }
  rally_score: { shots: moves, score: points, streak: combo, i: index }
  shaded_plots: { heights: grid, side: size, shaded: count, row: "y", col: x }
  slew_toward: { levels: values, "n": count, target: goal, i: index, error: delta }
  weeks_to_goal: { goal: target, deposit: payment, balance: savings, weeks: count }
