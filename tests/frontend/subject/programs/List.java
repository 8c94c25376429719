// Not the List that Pasted.java means.
package elsewhere;

class List { void add() {} }

//= class List
