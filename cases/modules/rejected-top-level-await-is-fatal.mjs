// A top-level await that rejects ends the process with 1 before the next immediate.
// rules: errors.esm-main, errors.fatal
process.on('exit', (code) => console.log('exit ' + code));
await new Promise((resolve, reject) => {
  setImmediate(reject, new Error('boom'));
  setImmediate(() => console.log('next immediate'));
});
