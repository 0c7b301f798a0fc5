# An acceptable other name for every parameter and local, for the synonym ceiling.
# Model-written, before any refiner's output was seen.
format: 1
items:
  average: { values: numbers, count: size, sum: total, i: index }
  binary_search: { arr: array, "n": size, target: key, low: left, high: right, mid: middle }
  bubble_sort: { arr: array, "n": size, i: pass, j: index, temp: swap }
  caesar_cipher: { text: message, shift: offset, p: ptr }
  clamp: { value: x, min: low, max: high }
  count_set_bits: { value: number, count: bits }
  count_vowels: { str: text, count: total, i: index, c: ch }
  days_in_month: { month: mon, year: yr }
  djb2_hash: { str: key, hash: digest }
  dot_product: { a: x, b: "y", "n": length, sum: result, i: index }
  duplicate_string: { src: original, size: length, copy: duplicate }
  factorial: { "n": num }
  fibonacci: { "n": index }
  find_max: { arr: values, "n": count, max: largest, i: index }
  gcd: { a: x, b: "y", remainder: rem }
  insertion_sort: { arr: array, "n": size, i: index, key: current, j: position }
  is_palindrome: { str: text, left: start, right: end }
  is_prime: { "n": num, i: divisor }
  linear_search: { arr: array, size: length, key: target, i: index }
  matrix_multiply: { a: left, b: right, result: product, "n": size, i: row, j: col, sum: total, k: inner }
  max_subarray: { nums: values, "n": length, best: max_sum, current: running_sum, i: index }
  mod_pow: { base: value, exponent: power, modulus: mod, result: answer }
  newton_sqrt: { x: value, guess: estimate, i: iteration }
  reverse_string: { str: text, len: length, i: index, temp: swap }
  string_to_int: { str: text, sign: multiplier, result: value }
