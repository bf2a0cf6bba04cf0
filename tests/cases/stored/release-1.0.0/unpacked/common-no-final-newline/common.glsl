#iConfined // What follows can reach no file outside this folder.
float triple(float v) { return 3.0 * v; }
// No newline follows.