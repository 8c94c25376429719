class Up { int n; int up() { return ++n; } }
class Data { int n; }
class Down { int n; int down() { return --n; } }

//= class Up
//= class Down
