// A 3 ms timer and a later 2 ms timer fire in either order, but neither beats an earlier 1 ms timer.
// rules: choice.timer-split, timers.list-priority
setTimeout(() => console.log(1), 1);
setTimeout(() => console.log(3), 3);
setTimeout(() => console.log(2), 2);
