// herd's litmus tests, from the initial state on. The tokens come from frontend/litmus/scanner.cpp, which
// also drops the comments.
//
// One token of look-ahead decides everything, so that parsing costs no prediction. Mnemonics, registers
// and types are plain words, to which each architecture gives its own meaning.
grammar Litmus;

tokens { NUMBER, WORD, STRING }

test
  : '{' initial? (';' initial?)* '}' row* locations?
    ('filter' filter=proposition (condition ending | ';')? | condition ending | '(' bare=proposition ')' ending | ';')? EOF
  ;

// The condition of --why.
question : 'exists'? proposition EOF ;

// x=1, uint64_t 0:X1, int *p=&x, int t[2]={1,2}
initial : star='*'? term (star='*'? named)* ('=' '&'? value)? ;

// The first row names the threads.
row : cell ('|' cell)* ';' ;
cell : (WORD (':' cell | operands))? ;
operands : (operand (',' operand)*)? ;
// W0, LSL #2, [X1,#4]!, 8(%rax), %cs:0(%rax)
operand : part (part | segment=':')* ;
part : WORD | NUMBER | STRING | '[' operands ']' '!'? | '(' operands ')' | '{' operands '}' | '+' | '*' | '/' ;

locations : 'locations' '[' location? (';' location?)* ']' ;
location : term type=WORD? '*'? ;

condition
  : (negation=('~' | 'not')? 'exists' | 'final' | forall='forall') proposition
  | ('observed' | 'Observed') (observation ';')*
  ;
// One part of a state that a run saw. The word is the "and" that opens another state, and is the one place
// that takes a second token to decide.
observation : another=WORD? literal ;
// Old tests go on with what they expect of each model, as in "with default: ~exists;".
ending : ';'? ('with' (WORD ':' ('~' | 'not')? ('exists' | 'forall') ';'?)+)? ;

proposition : conjunction ('\\/' conjunction)* ;
conjunction : implication ('/\\' implication)* ;
implication : literal ('=>' literal)* ;
literal
  : negations+=('~' | 'not')*
    (truth=('true' | 'false') | '(' proposition ')' | term (relation=('=' | '==' | '!=' | '<>') value)?)
  ;

value : '*'? term | '{' term (',' term)* '}' | group | ':' WORD ;
term : named | '[' named ']' ;
// 1, x, 0:X1, P0:X1, t[1], and forms such as PTE(x) that are read only to be refused by name.
named : head=(WORD | NUMBER) (':' tail=(WORD | NUMBER | STRING) | '[' index=(WORD | NUMBER) ']' | group)? ;
group : '(' (group | ~('(' | ')'))* ')' ;
