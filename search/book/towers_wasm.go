package book

// builtInTowers is left out of the page, where it would be a large part of the download.
const builtInTowers = ""
