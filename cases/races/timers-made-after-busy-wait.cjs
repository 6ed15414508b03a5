// After a busy wait of 4 ms a 1 ms timer may beat an earlier 6 ms timer, but a 4 ms timer cannot.
// rules: choice.clock, timers.start-is-fresh
setTimeout(() => console.log('6 ms'), 6);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('4 ms'), 4);
