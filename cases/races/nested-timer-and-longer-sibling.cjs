// A nested 1 ms timer and a waiting 3 ms timer fire in either order, but the nested one never beats a waiting 1 ms timer.
// rules: choice.timer-split, timers.one-list-per-duration, timers.requeue-list
setTimeout(() => {
  setTimeout(() => console.log('nested'), 1);
}, 1);
setTimeout(() => console.log('waiting 1 ms'), 1);
setTimeout(() => console.log('waiting 3 ms'), 3);
