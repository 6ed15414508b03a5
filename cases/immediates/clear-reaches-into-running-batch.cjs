// An immediate cleared by an earlier member of its batch does not run.
// rules: immediates.clear
setImmediate(() => {
  console.log('first');
  clearImmediate(second);
});
const second = setImmediate(() => console.log('second'));
setImmediate(() => console.log('third'));
