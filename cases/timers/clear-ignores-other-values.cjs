// clearTimeout ignores anything that is not a timer, an immediate included.
// rules: timers.clear
const immediate = setImmediate(() => console.log('immediate'));
for (const value of [undefined, null, {}, 'name', -1, immediate]) {
  clearTimeout(value);
}
console.log('no error');
