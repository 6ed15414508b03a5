// Clearing an unref'd timer leaves its empty list in place, and the next timer of that delay inherits the early expiry.
// rules: timers.clear-list, timers.stale-expiry
const only = setTimeout(() => console.log('cleared'), 10).unref();
setTimeout(() => console.log('earlier deadline'), 11);
clearTimeout(only);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('later deadline'), 10);
for (const end = Date.now() + 12; Date.now() < end;);
