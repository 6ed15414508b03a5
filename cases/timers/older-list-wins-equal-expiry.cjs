// A 12 ms timer followed by an 8 ms timer at best ties with an earlier 20 ms timer, and the older list wins a tie.
// rules: timers.list-priority
setTimeout(() => console.log('one step'), 20);
setTimeout(() => {
  setTimeout(() => console.log('two steps'), 8);
}, 12);
