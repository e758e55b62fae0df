// What the server put into the page: its texts and limits.

export const config = JSON.parse(document.getElementById("config").textContent);
export const language = document.documentElement.lang;
