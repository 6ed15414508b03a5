// clearInterval cancels a timeout and clearTimeout cancels an interval.
// rules: timers.clear
clearInterval(setTimeout(() => console.log('timeout'), 1));
clearTimeout(setInterval(() => console.log('interval'), 1));
setTimeout(() => console.log('end'), 5);
