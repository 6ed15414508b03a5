// Setting process.exitCode to 0 prevents the 13 of an unsettled top-level await only before Node 22.
// rules: entry.exit-13-detail
process.exitCode = 0;
console.log('waiting');
await new Promise(() => {});
