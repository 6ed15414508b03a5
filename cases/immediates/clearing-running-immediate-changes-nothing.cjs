// An immediate that clears itself disturbs neither the rest of its batch nor the next batch.
// rules: immediates.clear, immediates.idle-handle
const first = setImmediate(() => {
  setImmediate(() => console.log('next batch'));
  clearImmediate(first);
  console.log('first');
});
setImmediate(() => console.log('second'));
