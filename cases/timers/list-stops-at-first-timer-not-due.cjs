// A list fires only its due timers, so another list gets in between two timers of one delay.
// rules: timers.drain-list, timers.requeue-list
console.log('start');
setTimeout(() => console.log('first of 40 ms'), 40);
setTimeout(() => console.log('41 ms'), 41);
for (const end = Date.now() + 35; Date.now() < end;);
setTimeout(() => console.log('second of 40 ms'), 40);
