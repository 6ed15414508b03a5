// A main module that awaits an import of itself never continues, and the process exits with 13.
// rules: module.dynamic-import, entry.exit-13
console.log('importing');
await import(import.meta.url);
console.log('resumed');
