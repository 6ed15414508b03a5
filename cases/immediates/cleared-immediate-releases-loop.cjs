// Clearing the only ref'd immediate leaves the loop dead, so an unref'd one never runs.
// rules: immediates.clear, immediates.idle-handle, loop.dead-on-entry
setImmediate(() => console.log('unref')).unref();
clearImmediate(setImmediate(() => console.log('cleared')));
process.on('exit', () => console.log('exit'));
