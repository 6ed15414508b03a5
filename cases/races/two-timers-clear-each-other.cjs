// Of a 2 ms and a later 1 ms timer that clear each other either one fires, never both.
// rules: choice.timer-split, timers.clear, timers.clear-list
const longer = setTimeout(() => {
  console.log('2 ms');
  clearTimeout(shorter);
}, 2);
const shorter = setTimeout(() => {
  console.log('1 ms');
  clearTimeout(longer);
}, 1);
