// A head that is cleared while its list is running leaves no early expiry behind.
// rules: timers.requeue-list, timers.stale-expiry
setTimeout(() => {
  const head = setTimeout(() => console.log('cleared'), 10);
  setTimeout(() => console.log('other list'), 11);
  for (const end = Date.now() + 4; Date.now() < end;);
  setTimeout(() => console.log('same list'), 10);
  clearTimeout(head);
  for (const end = Date.now() + 12; Date.now() < end;);
}, 10);
