// Timers of one delay fire in the order in which they were made.
// rules: timers.one-list-per-duration
for (const label of ['a', 'b', 'c', 'd', 'e', 'f', 'g']) {
  setTimeout(() => console.log(label), 5);
}
