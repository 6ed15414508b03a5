// A 5 ms timer fires before a 60 ms timer that was made first.
// rules: timers.list-priority
setTimeout(() => console.log('long'), 60);
setTimeout(() => console.log('short'), 5);
