format: 1
items:
  average: { values: numbers, count: size, sum: total, i: index }
  binary_search: { arr: array, "n": size, target: key, low: left, high: right, mid: middle }
  count_set_bits: { value: number, count: bits }
  count_vowels: { str: text, count: total, i: index, c: ch }
  days_in_month: { month: mon, year: yr }
  dot_product: { a: x, b: "y", "n": length, sum: result, i: index }
  duplicate_string: { src: original, size: length, copy: duplicate }
  factorial: { "n": num }
  fibonacci: { "n": index }
  gcd: { a: x, b: "y", remainder: rem }
  insertion_sort: { arr: array, "n": size, i: index, key: current, j: position }
  max_subarray: { nums: values, "n": length, best: max_sum, current: running_sum, i: index }
  mod_pow: { base: value, exponent: power, modulus: mod, result: answer }
  reverse_string: { str: text, len: length, i: index, temp: swap }
  drop_echoes: { times: timestamps, "n": length, gap: interval, kept: count, i: index }
  format_lap: { buffer: out, tenths: time, seconds: secs }
  free_seat_pairs: { taken: occupied, seats: width, pairs: count, seat: position }
  pack_reading: { channel: sensor, value: sample, magnitude: amplitude }
  quietest_shift: { loads: demand, hours: length, best: best_start, lowest: min_cost, start: offset, cost: total }
  shipping_cost: { zone: region, grams: weight, steps: units }
  spill_over: { tanks: levels, count: size, limit: capacity, excess: overflow, i: index }
  tag_is_valid: { tag: label, dash: separator, digits: length }
  ticket_check_letter: { serial: number, sum: checksum, previous: last, digit: figure }
