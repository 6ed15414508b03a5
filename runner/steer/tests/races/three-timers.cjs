for (const delay of [2, 1, 0]) setTimeout(() => console.log(String(delay)), delay);
