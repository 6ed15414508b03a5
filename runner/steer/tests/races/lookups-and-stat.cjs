// Only two lookups run at once, so the stat starts before the third.
const dns = require('dns');
const fs = require('fs');

for (const name of ['a', 'b', 'c']) dns.lookup('localhost', () => console.log(name));
fs.stat(__filename, () => console.log('stat'));
