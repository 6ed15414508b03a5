// A timer cleared by an earlier timer of the same run does not fire, and the one behind it does.
// rules: timers.clear
setTimeout(() => {
  console.log('first');
  clearTimeout(second);
}, 1);
const second = setTimeout(() => console.log('second'), 1);
setTimeout(() => console.log('third'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
