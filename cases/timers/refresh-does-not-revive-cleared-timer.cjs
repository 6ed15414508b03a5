// A cleared timer stays cleared when it is refreshed.
// rules: timers.refresh, timers.clear
const timer = setTimeout(() => console.log('cleared'), 1);
clearTimeout(timer);
timer.refresh();
setTimeout(() => console.log('end'), 10);
