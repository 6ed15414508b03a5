// Zero, negative, missing, NaN and too-large delays all join the 1 ms list in creation order.
// rules: timers.coerce, timers.one-list-per-duration
for (const delay of [2 ** 31, 1, Infinity, 0, undefined, -5, NaN, null]) {
  setTimeout(() => console.log(String(delay)), delay);
}
