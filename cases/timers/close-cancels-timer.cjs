// close() cancels a timer and returns it.
// rules: timers.clear
const timer = setTimeout(() => console.log('closed'), 1);
console.log(timer.close() === timer);
setTimeout(() => console.log('end'), 5);
