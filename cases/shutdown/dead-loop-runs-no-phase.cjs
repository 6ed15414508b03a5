// With nothing alive after the main script, neither an overdue unref'd timer nor an unref'd immediate runs.
// rules: loop.dead-on-entry
process.on('exit', (code) => console.log('exit', code));
setTimeout(() => console.log('timer'), 1).unref();
setImmediate(() => console.log('immediate')).unref();
for (const end = Date.now() + 4; Date.now() < end;);
