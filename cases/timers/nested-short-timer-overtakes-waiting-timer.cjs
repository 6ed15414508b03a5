// A short timer made by another timer fires before a long one that has been waiting all along.
// rules: timers.list-priority, timers.rearm
setTimeout(() => console.log('long'), 60);
setTimeout(() => {
  setTimeout(() => console.log('inner'), 5);
}, 2);
