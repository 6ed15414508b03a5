// When exitCode is set, it remains the status even though an exit listener throws.
// rules: errors.exit-codes
process.exitCode = 5;
process.on('exit', (code) => {
  console.log('exit', code);
  throw new Error('boom');
});
