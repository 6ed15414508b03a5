// A call to process.exit in an exit listener sets the status and skips the later listeners, with no second exit event.
// rules: loop.exit, errors.exit-codes
process.on('exit', (code) => {
  console.log('first listener', code);
  process.exit(4);
});
process.on('exit', () => console.log('second listener'));
process.exit(2);
