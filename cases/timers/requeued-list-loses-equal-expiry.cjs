// A list that is put back after a run loses a tie, even to a list that was created after it.
// rules: timers.requeue-list, timers.list-priority
setTimeout(() => {}, 10);
setTimeout(() => console.log('one step'), 20);
setTimeout(() => {
  setTimeout(() => console.log('two steps'), 10);
}, 10);
