// A timer added to the running list waits behind an earlier deadline in another list, even when both are overdue.
// rules: timers.requeue-list, timers.now-is-frozen
setTimeout(() => {
  console.log('first');
  setTimeout(() => console.log('added to the list'), 10);
  for (const end = Date.now() + 12; Date.now() < end;);
}, 10);
setTimeout(() => console.log('other list'), 11);
for (const end = Date.now() + 4; Date.now() < end;);
