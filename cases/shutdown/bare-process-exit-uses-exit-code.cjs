// A call to process.exit with no argument takes its status from exitCode.
// rules: errors.exit-codes, loop.exit
process.on('exit', (code) => console.log('exit', code));
process.exitCode = 3;
process.exit();
