// The part of herd's cat language that states a model as relations and axioms. Comments are blanked out
// beforehand (checker/solver/cat/cat_file.cpp).
grammar Cat;

model : title? statement* EOF ;
title : NAME (NAME | STRING)? | STRING ;

statement : definition 'in'? | check | include | conditional | procedure | call | display ;

definition : 'let' rec='rec'? binding ('and' binding)* ;
binding : NAME parameters? '=' expression ;
parameters : NAME | '(' (NAME (',' NAME)*)? ')' ;
check : use=('flag' | 'undefined_unless' | 'assert')? negated='~'?
        kind=('acyclic' | 'irreflexive' | 'empty') expression ('as' NAME)? ;
include : 'include' STRING ;
conditional : 'if' variant ifTrue=block ('else' ifFalse=block)? 'end' ;
block : statement* ;
procedure : 'procedure' NAME parameters '=' block 'end' ;
call : 'call' NAME atom ('as' NAME)? ;
display : ('show' | 'unshow' | 'debug') expression (',' expression)* ('as' NAME)? ;

variant : variantAll ('||' variantAll)* ;
variantAll : variantAtom ('&&' variantAtom)* ;
variantAtom : 'variant'? STRING | 'not' variantAtom | '(' variant ')' ;

expression
    : definition 'in' body=expression
    | 'fun' parameters '->' body=expression
    | attempt='try' body=expression 'with' otherwise=expression
    | 'if' variant 'then' body=expression 'else' otherwise=expression
    | alternatives
    ;

// From the loosest operator to the tightest.
alternatives : sequence ('|' sequence)* ;
sequence : difference (';' difference)* ;
difference : intersection ('\\' intersection)* ;
intersection : product ('&' product)* ;
product : factor ('*' factor)? ;
factor : complements+='~'* atom+ suffixes+=('*' | '+' | '?' | INVERSE)* ;
atom
    : NAME
    | all='_'
    | ('0' | '{' '}')
    | identity='[' expression ']'
    | '(' (expression (',' expression)*)? ')'
    | 'begin' expression 'end'
    ;

// Parts of the language that range over sets of executions, tags or single events. No rule takes them,
// so that the reader can name them.
UNSUPPORTED : 'catdep' | 'match' | 'forall' | 'enum' | 'instructions' | 'from' | '++' | '\'' NAME ;

INVERSE : '^' ' '* '-1' ;
NAME : '_'? [a-zA-Z] [a-zA-Z0-9_.\-]* '\''? ;
STRING : '"' ~'"'* '"' ;
SPACE : [ \t\n\f\u00A0\u2000-\u200B\u202F\u3000\uFEFF]+ -> skip ;
