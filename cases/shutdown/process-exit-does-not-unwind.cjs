// A call to process.exit runs neither catch nor finally blocks.
// rules: loop.exit
process.on('exit', (code) => console.log('exit', code));
try {
  process.exit(2);
} catch {
  console.log('catch');
} finally {
  console.log('finally');
}
