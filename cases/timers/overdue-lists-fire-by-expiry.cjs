// Timers of different delays that are all overdue fire by deadline, not in creation order.
// rules: timers.list-priority
for (const delay of [61, 1, 31]) {
  setTimeout(() => console.log(delay), delay);
}
for (const end = Date.now() + 64; Date.now() < end;);
