// Clearing the head of a list keeps the list's expiry, so in a late run its next timer overtakes an earlier deadline.
// rules: timers.stale-expiry, timers.drain-list
const head = setTimeout(() => console.log('cleared'), 10);
setTimeout(() => console.log('earlier deadline'), 11);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('later deadline'), 10);
clearTimeout(head);
for (const end = Date.now() + 12; Date.now() < end;);
