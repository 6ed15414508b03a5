// A delay counts from the call, so a 10 ms timer made 15 ms after a 20 ms timer fires second.
// rules: timers.start-is-fresh
setTimeout(() => console.log('20 ms'), 20);
for (const end = Date.now() + 15; Date.now() < end;);
setTimeout(() => console.log('10 ms'), 10);
