setTimeout(() => console.log('a minute passed'), 60000);
