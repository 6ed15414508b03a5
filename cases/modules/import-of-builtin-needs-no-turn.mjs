// import() of a builtin settles before a waiting tick or immediate.
// rules: entry.import-no-turn, choice.import
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
await import('node:os');
console.log('imported');
