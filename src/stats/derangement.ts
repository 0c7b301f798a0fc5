/** A uniformly drawn permutation of 0 ... n - 1 that moves every element. */
export function derangement(n: number, random: () => number): Int32Array {
  if (n < 2) throw new RangeError("A derangement needs two elements or more.");
  const order = new Int32Array(n);
  // A Fisher-Yates shuffle, which starts again as soon as an element lands in its own place.
  for (let place = n; place >= 0; ) {
    if (place === n) {
      for (let index = 0; index < n; index++) order[index] = index;
      place--;
    }
    const pick = Math.floor(random() * (place + 1));
    const drawn = order[pick] ?? 0;
    order[pick] = order[place] ?? 0;
    order[place] = drawn;
    place = drawn === place ? n : place - 1;
  }
  return order;
}
