// The Lab: the textbook search of the position on the board.

export function showLab() {}
