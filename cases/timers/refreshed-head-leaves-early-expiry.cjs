// A refreshed timer keeps the expiry of its list, so in a late run it still fires before a deadline that is now earlier.
// rules: timers.stale-expiry, timers.refresh
const timer = setTimeout(() => console.log('refreshed'), 10);
setTimeout(() => console.log('earlier deadline'), 11);
for (const end = Date.now() + 4; Date.now() < end;);
timer.refresh();
for (const end = Date.now() + 12; Date.now() < end;);
