// An overdue timer from an ES module main beats an immediate from Node 22 on, and loses to it before that.
// rules: entry.esm-phase, loop.initial-timers
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
