// A top-level await does not keep the process running for an unref'd timer.
// rules: entry.exit-13, timers.ref
console.log('waiting');
await new Promise((resolve) => setTimeout(resolve, 60000).unref());
console.log('resumed');
