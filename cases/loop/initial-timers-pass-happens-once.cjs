// Only one timers pass precedes the first check phase, even if another timer is overdue by its end.
// rules: loop.initial-timers, loop.same-cycle
setImmediate(() => console.log('immediate'));
setTimeout(() => {
  console.log('first timer');
  setTimeout(() => console.log('second timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
}, 1);
for (const end = Date.now() + 4; Date.now() < end;);
