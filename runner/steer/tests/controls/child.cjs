// A 400 ms timer never beats a child's earlier sleep of 50 ms.
const { spawn } = require('child_process');

spawn('sleep', ['0.05']).on('exit', () => console.log('child'));
setTimeout(() => console.log('timer'), 400);
