// An overdue timer that is refreshed waits its whole delay again.
// rules: timers.refresh, timers.start-is-fresh
const timer = setTimeout(() => console.log('refreshed'), 30);
for (const end = Date.now() + 32; Date.now() < end;);
setImmediate(() => console.log('immediate'));
timer.refresh();
