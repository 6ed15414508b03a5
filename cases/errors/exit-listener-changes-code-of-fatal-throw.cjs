// An exit listener can replace the code 1 of a fatal throw.
// rules: errors.exit-codes, errors.fatal
process.on('exit', (code) => {
  console.log('exit', code);
  process.exitCode = 4;
});
throw new Error('boom');
