// In a late run a list fires all its due timers before another list, whose deadline lay between theirs.
// rules: timers.drain-list
setTimeout(() => console.log('first of 10 ms'), 10);
setTimeout(() => console.log('11 ms'), 11);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('second of 10 ms'), 10);
for (const end = Date.now() + 12; Date.now() < end;);
