// A timer behind a cleared head beats an earlier deadline if the loop wakes late, but never beats a list older than its own.
// rules: choice.wakeup, timers.stale-expiry
setTimeout(() => console.log('older list'), 5);
const head = setTimeout(() => console.log('cleared'), 6);
setTimeout(() => console.log('earlier deadline'), 7);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('later deadline'), 6);
clearTimeout(head);
