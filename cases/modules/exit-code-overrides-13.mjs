// A non-zero process.exitCode replaces the 13 of an unsettled top-level await.
// rules: entry.exit-13
process.on('exit', (code) => console.log('exit ' + code));
process.exitCode = 5;
await new Promise(() => {});
