// Clearing the only timer of a list deletes the list, so the next timer of that delay inherits no early expiry.
// rules: timers.clear-list
const only = setTimeout(() => console.log('cleared'), 10);
setTimeout(() => console.log('earlier deadline'), 11);
clearTimeout(only);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('later deadline'), 10);
for (const end = Date.now() + 12; Date.now() < end;);
