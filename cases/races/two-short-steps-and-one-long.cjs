// A 2 ms timer and a later 1 ms timer fire in either order, but a second 1 ms step never beats the 2 ms timer.
// rules: choice.timer-split, timers.list-priority, timers.start-is-fresh
setTimeout(() => console.log('2 ms'), 2);
setTimeout(() => {
  console.log('first step');
  setTimeout(() => console.log('second step'), 1);
}, 1);
