// An immediate runs before the timer that clears it or not at all, and its sibling is never lost.
// rules: choice.first-timer, immediates.clear
const immediate = setImmediate(() => console.log('immediate'));
setImmediate(() => console.log('sibling'));
setTimeout(() => {
  console.log('timer');
  clearImmediate(immediate);
}, 0);
