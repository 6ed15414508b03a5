// For an unsettled top-level await, exit listeners receive 13 from Node 22 on, and 0 before that.
// rules: entry.exit-13-detail
process.on('exit', (code) => console.log('exit ' + code));
await new Promise(() => {});
