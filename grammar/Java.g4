// Java 17, the patterns of Java 21, and the top-level declarations that .mj adds.
//
// ANTLR builds its prediction tables while it parses, and most runs parse one small file. So the rules
// are left-factored, and binary operators form a flat chain to which the AST builder applies precedence.
grammar Java;

unit : topLevel* EOF ;
soleExpression : expression EOF ;
soleBlock : block EOF ;

topLevel
    : 'import' isStatic='static'? qualifiedName ('.' star='*')? ';'   # importItem
    | annotation* 'package' qualifiedName ';'                         # packageItem
    | 'thread' name? block                                            # threadItem
    | 'observe' expression (',' expression)* ';'                      # observeItem
    | 'exists' expression ';'                                         # existsItem
    | 'assert' expression (':' expression)? ';'                       # assertItem
    | member                                                          # memberItem
    ;

// Declarations

member : ';' | modifier* (block | typeDeclaration | (typeParameters annotation*)? (constructor | type (method | declarators ';'))) ;

modifier
    : annotation | 'public' | 'protected' | 'private' | 'static' | 'abstract' | 'final' | 'native'
    | 'synchronized' | 'transient' | 'volatile' | 'strictfp' | 'default' | 'sealed' | 'non-sealed'
    ;
localModifier : annotation | 'final' | 'abstract' | 'static' | 'strictfp' ;

annotation : '@' qualifiedName ('(' (annotationArgument (',' annotationArgument)*)? ')')? ;
annotationArgument : (name '=')? annotationValue ;
annotationValue : annotation | open='{' (annotationValue (',' annotationValue)*)? ','? '}' | constant ;

typeDeclaration
    : (kind='class' | '@'? kind='interface') name typeParameters? ('extends' extended=typeList)?
      ('implements' implemented=typeList)? ('permits' typeList)? classBody
    | kind='record' name typeParameters? parameters ('implements' implemented=typeList)? classBody
    | kind='enum' name ('implements' implemented=typeList)?
      '{' (enumConstant (',' enumConstant)*)? ','? (';' member*)? '}'
    ;
classBody : '{' member* '}' ;
enumConstant : annotation* name arguments? classBody? ;

constructor : typeIdentifier (parameters ('throws' typeList)?)? block ;
method : name parameters dimension* ('throws' typeList)? ('default' annotationValue)? (block | ';') ;
parameters : '(' (parameter (',' parameter)*)? ')' ;
parameter : localModifier* type (annotation* ellipsis='...')? (name dimension* | (name '.')? 'this') ;
declarators : declarator (',' declarator)* ;
declarator : name dimension* ('=' initialiser)? ;
initialiser : arrayInitialiser | expression ;
arrayInitialiser : '{' (initialiser (',' initialiser)*)? ','? '}' ;

// Types

type : (primitiveType | classType) dimension* ;
primitiveType : 'boolean' | 'byte' | 'short' | 'char' | 'int' | 'long' | 'float' | 'double' | 'void' ;
classType : typeIdentifier typeArguments? ('.' annotation* name typeArguments?)* ;
dimension : annotation* '[' ']' ;
typeList : annotation* classType (',' annotation* classType)* ;
typeArguments : '<' (typeArgument (',' typeArgument)*)? '>' ;
typeArgument : annotation* (type | '?' (('extends' | 'super') annotation* type)?) ;
typeParameters : '<' typeParameter (',' typeParameter)* '>' ;
typeParameter : annotation* name ('extends' annotation* classType ('&' annotation* classType)*)? ;

// Statements

block : '{' statement* '}' ;

statement
    : block                                                                           # blockStatement
    | ';'                                                                             # emptyStatement
    | 'if' '(' expression ')' statement ('else' statement)?                           # ifStatement
    | 'while' '(' expression ')' statement                                            # whileStatement
    | 'do' statement 'while' '(' expression ')' ';'                                   # doStatement
    | 'for' '(' (variables ':' expression
                | (variables | first=effects)? semicolon=';' expression? ';' update=effects?) ')' statement # forStatement
    | 'try' ('(' resource (';' resource)* ';'? ')')? block catchClause* ('finally' block)? # tryStatement
    | switchBlock                                                                     # switchStatement
    | 'synchronized' '(' expression ')' block                                         # synchronizedStatement
    | keyword='return' expression? ';'                                                # exitStatement
    | keyword=('throw' | 'yield') expression ';'                                      # exitStatement
    | keyword=('break' | 'continue') name? ';'                                        # exitStatement
    | 'assert' expression (':' expression)? ';'                                       # assertStatement
    | name ':' statement                                                              # labeledStatement
    | localModifier* (typeDeclaration | type declarators ';')                         # declarationStatement
    | effect ';'                                                                      # effectStatement
    ;

variables : localModifier* type declarators ;
effects : effect (',' effect)* ;
effect : step=('++' | '--') unary | postfix (assignmentOperator expression)? ;
resource : localModifier* type declarator | postfix ;
catchClause : 'catch' '(' localModifier* classType ('|' annotation* classType)* name ')' block ;
switchBlock : 'switch' '(' expression ')' '{' switchCase* '}' ;
switchCase
    : ('case' caseLabel (',' caseLabel)* | 'default')
      (':' statement* | arrow='->' (block | thrown='throw'? expression ';'))
    ;
// The Identifier before a guard is `when`, which is no keyword anywhere else.
caseLabel : localModifier* type (name | components) (Identifier constant)? | 'default' | constant ;
components : '(' (component (',' component)*)? ')' ;
component : localModifier* type (name | components) | name ;

// Expressions

expression : lambda | chain (assignmentOperator expression | '?' expression ':' expression)? ;
constant : chain ('?' expression ':' constant)? ;
lambda : cast? (name | '(' (name (',' name)* | parameter (',' parameter)*)? ')') '->' (block | expression) ;
cast : '(' annotation* (classType dimension* | primitiveType dimension+) ('&' classType)* ')' ;

chain : unary link* ;
link : binaryOperator unary | 'instanceof' localModifier* type (name | components)? ;
// A shift to the right is made of single tokens, so that List<List<T>> closes.
binaryOperator
    : '||' | '&&' | '|' | '^' | '&' | '==' | '!=' | '<' | '<=' | '>=' | '<<' | '+' | '-' | '*' | '/' | '%'
    | '>' ('>' '>'?)?
    ;
assignmentOperator : '=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '^=' | '<<=' | '>>=' | '>>>=' ;

unary : sign=('+' | '-' | '++' | '--') unary | signless ;
signless : sign=('!' | '~') unary | '(' primitiveType ')' unary | cast signless | switchBlock | postfix ;
postfix : primary selector* step=('++' | '--')? ;

primary
    : literal                                                                         # literalPrimary
    | '(' expression ')'                                                              # nestedPrimary
    | typeArguments? self=('this' | 'super') arguments?                               # selfPrimary
    | creation                                                                        # creationPrimary
    | (primitiveType dimension* | qualifiedName (typeArguments dimension* | dimension+))
      ('.' 'class' | reference)                                                       # typePrimary
    | name arguments?                                                                 # namePrimary
    ;
selector
    : '.' (typeArguments? (name | word='super') arguments? | word=('this' | 'class') | creation)
    | '[' expression ']'
    | reference
    ;
reference : '::' typeArguments? (name | 'new') ;
creation
    : 'new' typeArguments? annotation* (primitiveType | classType)
      (arguments classBody? | extent+ arrayInitialiser?)
    ;
extent : annotation* '[' expression? ']' ;
arguments : '(' (expression (',' expression)*)? ')' ;

literal : IntegerLiteral | RealLiteral | CharLiteral | StringLiteral | TextBlock | 'true' | 'false' | 'null' ;
qualifiedName : name ('.' name)* ;
typeIdentifier : Identifier | 'thread' | 'observe' | 'exists' ;
name : Identifier | 'thread' | 'observe' | 'exists' | 'record' | 'sealed' | 'permits' | 'yield' ;

// Tokens

IntegerLiteral : (Digits | '0' [xX] HexDigits | '0' [bB] [01] ([01_]* [01])?) [lL]? ;
RealLiteral
    : (Digits '.' Digits? | '.' Digits) Exponent? [fFdD]?
    | Digits (Exponent [fFdD]? | [fFdD])
    | '0' [xX] (HexDigits '.'? | HexDigits? '.' HexDigits) [pP] [+-]? Digits [fFdD]?
    ;
CharLiteral : '\'' (~['\\\n] | Escape) '\'' ;
TextBlock : '"""' [ \t\f]* '\n' (~[\\] | Escape | '\\\n')*? '"""' ;
StringLiteral : '"' (~["\\\n] | Escape)* '"' ;
Identifier : Letter (Letter | [0-9\u0300-\u036F\uFF10-\uFF19])* ;

Space : [ \t\n\f\u001A\u00A0\u1680\u2000-\u200D\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF]+ -> skip ;
LineComment : '//' ~[\n]* -> skip ;
BlockComment : '/*' (~[*] | '*'+ ~[*/])* '*'+ '/' -> skip ;
// No rule accepts it, so that the error points at the comment's start.
OpenComment : '/*' (~[*] | '*'+ ~[*/])* '*'* EOF ;

fragment Digits : [0-9] ([0-9_]* [0-9])? ;
fragment HexDigits : Hex ((Hex | '_')* Hex)? ;
fragment Hex : [0-9a-fA-F] ;
fragment Exponent : [eE] [+-]? Digits ;
fragment Escape : '\\' ([btnfrs"'\\] | [0-3]? [0-7]? [0-7] | 'u'+ Hex Hex Hex Hex) ;
// Whole blocks of scripts; punctuation and symbols are left out so that the error can name them.
fragment Letter
    : [a-zA-Z$_\u00A2-\u00A5\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u167F\u1681-\u1FFF]
    | [\u20A0-\u20BF\u2100-\u214F\u3005\u3040-\uD7FF\uF900-\uFDFF\uFF21-\uFF3A\uFF41-\uFF5A\uFF66-\uFFDC]
    | [\u{10000}-\u{1EFFF}\u{20000}-\u{3FFFF}]
    ;
