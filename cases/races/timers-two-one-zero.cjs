// A 2 ms timer fires before, between or after later timers of 1 and 0 ms, but 0 never beats 1.
// rules: choice.timer-split, timers.coerce, timers.list-priority
setTimeout(() => console.log(2), 2);
setTimeout(() => console.log(1), 1);
setTimeout(() => console.log(0), 0);
