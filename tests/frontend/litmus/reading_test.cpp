#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "checker/solver/checker.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::litmus {
namespace {

using testing::HasSubstr;
using States = std::set<std::string>;

jmm::Test load(const std::string& text, const LoadOptions& options = {}) {
  return loadLitmus(makeSource("t.litmus", text), options);
}

ModelResult check(const jmm::Test& test) {
  return checker::check(test, {checker::loadModel(factsOf(test.target).model)}, {}).models.at(0);
}

States statesOf(const std::string& text) {
  const ModelResult result = check(load(text));
  EXPECT_TRUE(result.complete()) << text;
  States states;
  for (const Outcome& outcome : result.outcomes) states.insert(outcome.text);
  return states;
}

std::string errorOf(const std::string& text) {
  try {
    (void)load(text).lower({});
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// One thread, and the one state that it must end in.
struct Straight {
  const char* initial;
  const char* code;
  const char* state;
};

void expectStates(const char* architecture, const std::vector<Straight>& cases) {
  for (const Straight& test : cases) {
    std::string locations;
    for (std::string_view rest = test.state; !rest.empty(); rest.remove_prefix(rest.find(';') + 1)) {
      locations.append(rest.substr(0, rest.find('='))) += ';';
    }
    const std::string text = fmt::format("{} T\n{{ {} }}\nP0;\n{};\nlocations [{}]\n", architecture,
                                         test.initial, test.code, locations);
    EXPECT_EQ(statesOf(text), States{test.state}) << text;
  }
}

// Each operand is loaded, so that the checker computes the result and not the front end's folding.
TEST(Litmus, AArch64Arithmetic) {
  const char* ints = "int x=-7; int y=3; 0:X10=x; 0:X11=y; int64_t 0:X3; uint64_t 0:X4; uint32_t 0:X5";
  std::vector<Straight> cases{
      {ints, "ADD W2,W0,W1,LSL #2", "0:X2=5;"},
      {ints, "SUB W3,W0,#1", "0:X3=4294967288;"},
      {ints, "SXTW X3,W0; SXTW X4,W0; MOV W5,W0", "0:X3=-7; 0:X4=18446744073709551609; 0:X5=4294967289;"},
      {ints, "ADD X3,X1,W0,SXTW", "0:X3=-4;"},
      {ints, "ADD X3,X1,W0,UXTB #1", "0:X3=501;"},
      {ints, "BIC W2,W0,W1; ORN W6,WZR,W1; EON W7,W0,W1", "0:X2=-8; 0:X6=-4; 0:X7=5;"},
      {ints, "LSR W2,W0,#28; ASR W6,W0,#1; ROR W7,W1,#1", "0:X2=15; 0:X6=-4; 0:X7=-2147483647;"},
      {ints, "MSUB W2,W0,W1,W1; SMULL X3,W0,W1; SDIV W6,W0,W1", "0:X2=24; 0:X3=-21; 0:X6=-2;"},
      {ints, "UBFX W2,W0,#1,#3; SBFX W6,W0,#1,#3; UBFIZ W7,W1,#4,#1", "0:X2=4; 0:X6=-4; 0:X7=16;"},
      {ints, "MOVK W1,#1,LSL #16; MOVN W2,#0; NEG W6,W0; MOV WZR,W0",
       "0:XZR=0; 0:X1=65539; 0:X2=-1; 0:X6=7;"},
      {ints, "CMP W0,W1; CSET W2,LT; CSET W6,HI; CSET W7,GE; CSETM W8,NE",
       "0:X2=1; 0:X6=1; 0:X7=0; 0:X8=-1;"},
      {ints, "ADDS W2,W0,#7; CSET W6,CS; CSET W7,EQ; CSET W8,VS", "0:X2=0; 0:X6=1; 0:X7=1; 0:X8=0;"},
      {ints, "LSL W1,W1,#29; ADDS W1,W1,W1; CSET W6,VS; CSET W7,MI; CSET W8,GE", "0:X6=1; 0:X7=1; 0:X8=1;"},
      {ints, "TST W0,W1; CSEL W2,W0,W1,EQ; CSINC W6,W0,W1,EQ; CSNEG W7,W0,W1,NE", "0:X2=3; 0:X6=4; 0:X7=-7;"},
      {ints, "MOV W2,#1; TBNZ W0,#1,L; MOV W2,#2; L: TBNZ W0,#0,M; MOV W2,#3; M:", "0:X2=2;"},
      {ints, "MOV W2,#1; CBZ W0,L; RET; L: MOV W2,#2", "0:X2=1;"},
  };
  std::vector<std::string> codes;
  codes.reserve(cases.size());
  for (Straight& test : cases)
    test.code = codes.emplace_back(fmt::format("LDR W0,[X10]; LDR W1,[X11]; {}", test.code)).c_str();
  expectStates("AArch64", cases);
}

TEST(Litmus, AArch64Accesses) {
  expectStates(
      "AArch64",
      {
          {"int8_t x=-2; 0:X1=x", "LDRB W0,[X1]; LDRSB W2,[X1]; STRB W1,[X1]", "0:X0=254; 0:X2=-2; [x]=0;"},
          {"int t[3]={1,2,3}; 0:X1=t", "LDR W0,[X1],#4; LDR W2,[X1,#4]!; STR W0,[X1,#-4]",
           "0:X0=1; 0:X1=t+8; 0:X2=3; t={1,1,3};"},
          {"int t[2]={1,5}; 0:X1=t", "LDR W0,[X1]; LDR W2,[X1,W0,SXTW #2]; STP W2,W0,[X1]",
           "0:X2=5; t[0]=5; t[1]=1;"},
          {"int *p=&x; x=4; 0:X1=p; 0:X3=y", "LDR X0,[X1]; LDR W2,[X0]; STR X3,[X1]",
           "0:X0=x; 0:X2=4; [p]=y;"},
          {"x=6; 0:X1=x; 0:X2=3", "LDCLRAL W2,W0,[X1]; STSET W2,[X1]; SWPL W2,W3,[X1]",
           "0:X0=6; 0:X3=7; [x]=3;"},
          {"x=-1; 0:X1=x; 0:X2=3", "LDSMIN W2,W0,[X1]; LDUMIN W2,W3,[X1]", "0:X0=-1; 0:X3=-1; [x]=3;"},
          {"x=1; 0:X1=x; 0:X2=5", "CAS W0,W2,[X1]; MOV W3,W0; CASAL W0,W2,[X1]", "0:X0=1; 0:X3=1; [x]=5;"},
          {"%p=x; x=2", "LDAPR W0,[%p]; DSB SY; ISB", "0:X0=2;"},
      });
}

TEST(Litmus, X86InBothSpellings) {
  expectStates(
      "X86",
      {
          {"x=5; 0:EBX=2", "mov eax,[x]; ADD [x],EBX; LOCK; DEC [x]; XCHG [y],EAX", "0:EAX=0; [x]=6; [y]=5;"},
          {"x=5; 0:ESI=x", "CMP [ESI],$5; JE L; MOV EAX,1; L: LOCK XOR [x],$1", "0:EAX=0; [x]=4;"},
      });
  expectStates(
      "X86_64",
      {
          {"x=5; 0:rbx=7", "lock cmpxchgl (x),%ebx; movl %eax,%ecx; lock cmpxchgl %ebx,(x)",
           "0:rax=5; 0:rcx=5; [x]=7;"},
          {"int64_t x=-1; int64_t 0:rax; int64_t 0:rbx",
           "movq (x),%rax; movq %rax,%rbx; movl $1,%eax; movb $0,%bl", "0:rax=1; 0:rbx=-256;"},
          {"int t[2]={1,9}; 0:rdi=t", "movl (%rdi),%eax; movl (%rdi,%rax,4),%ebx; lock xaddl %eax,4(%rdi)",
           "0:rax=9; 0:rbx=9; t={1,10};"},
          {"x=-3", "cmpl $0,(x); jge L; movl $1,%eax; L: jb M; movl $1,%ebx; M:", "0:rax=1; 0:rbx=1;"},
      });
}

std::string messagePassing(const char* between, const char* second) {
  return fmt::format(R"(AArch64 MP
{{ 0:X1=x; 0:X3=y; 1:X1=y; 1:X3=x; }}
 P0           | P1          ;
 MOV W0,#1    | LDR W0,[X1] ;
 STR W0,[X1]  | {} ;
 STLR W0,[X3] | {} ;
exists (1:X0=1 /\ 1:X2=0))",
                     between, second);
}

TEST(Litmus, DependenciesAreSyntactic) {
  const States ordered{"1:X0=0; 1:X2=0;", "1:X0=0; 1:X2=1;", "1:X0=1; 1:X2=1;"};
  States unordered = ordered;
  unordered.insert("1:X0=1; 1:X2=0;");
  EXPECT_EQ(statesOf(messagePassing("EOR W4,W0,W0", "LDR W2,[X3,W4,SXTW]")), ordered);
  EXPECT_EQ(statesOf(messagePassing("AND W4,W0,#128", "LDR W2,[X3,W4,SXTW]")), ordered);
  EXPECT_EQ(statesOf(messagePassing("MOV W4,#0", "LDR W2,[X3,W4,SXTW]")), unordered);
  EXPECT_EQ(statesOf(messagePassing("CBNZ W0,L", "L: LDR W2,[X3]")), unordered);
  EXPECT_EQ(statesOf(messagePassing("CBNZ W0,L", "L: ISB; | LDR W2,[X3]")), ordered);
}

TEST(Litmus, APointerIsNoSmallNumber) {
  EXPECT_EQ(statesOf(R"(AArch64 Publish
{ int *p=0; 0:X1=x; 0:X3=p; 1:X3=p; }
 P0           | P1          ;
 MOV W0,#1    | LDR X0,[X3] ;
 STR W0,[X1]  | CBZ X0,L    ;
 STLR X1,[X3] | LDR W2,[X0] ;
              | L:          ;
exists (1:X0=1 \/ 1:X0=x /\ 1:X2=0))"),
            (States{"1:X0=0; 1:X2=0;", "1:X0=x; 1:X2=1;"}));
}

TEST(Litmus, AWildAccessMakesTheSearchIncomplete) {
  const ModelResult result =
      check(load("AArch64 T { int *p=0; 0:X1=p; 1:X1=p; 1:X2=x }\nP0|P1;\nLDR X0,[X1]|STR X2,[X1];\nLDR "
                 "W2,[X0]|;\nforall x=0"));
  EXPECT_EQ(result.verdict, Verdict::Incomplete);
  EXPECT_THAT(result.gaps, testing::Contains(HasSubstr("line 4")));
}

TEST(Litmus, IdleRoundsAreDecidedExactly) {
  EXPECT_EQ(statesOf(R"(AArch64 Increments
{ 0:X1=x; 1:X1=x; }
 P0                 | P1                 ;
 L: LDXR W0,[X1]    | L: LDXR W0,[X1]    ;
 ADD W2,W0,#1       | ADD W2,W0,#1       ;
 STXR W3,W2,[X1]    | STXR W3,W2,[X1]    ;
 CBNZ W3,L          | CBNZ W3,L          ;
locations [0:X0] forall x=2)"),
            (States{"0:X0=0; [x]=2;", "0:X0=1; [x]=2;"}));
  EXPECT_EQ(
      statesOf(
          "X86 Spin {}\nP0|P1;\nMOV [x],1|L: CMP [y],0;\nMOV [y],1|JE L;\n|MOV EAX,[x];\nexists 1:EAX=0"),
      States{"1:EAX=1;"});
}

TEST(Litmus, OtherRoundsAreUnrolled) {
  const auto counting = [](int rounds) {
    return fmt::format("X86 Count {{}}\nP0;\nJMP T;\nL: INC [x];\nT: CMP [x],{};\nJNE L;\nforall x={}",
                       rounds, rounds);
  };
  EXPECT_EQ(statesOf(counting(3)), States{"[x]=3;"});
  EXPECT_EQ(statesOf("X86 Constant {0:ECX=20}\nP0;\nL: INC [x];\nDEC ECX;\nJNE L;\nforall x=20"),
            States{"[x]=20;"});
  EXPECT_EQ(check(load(counting(20))).verdict, Verdict::Incomplete);
}

const std::string kBuffering =
    "X86 SB\n{ }\n P0 | P1 ;\n MOV [x],$1 | MOV [y],$1 ;\n MOV EAX,[y] | MOV EAX,[x] ;\n";

TEST(Litmus, Conditions) {
  struct Case {
    const char* written;
    const char* printed;
    Verdict verdict;
    bool exists;
    std::size_t states;
  };
  for (const Case& test : std::vector<Case>{
           {R"(exists (0:EAX=0 /\ P1:eax=0))", R"(exists (0:EAX=0 /\ 1:EAX=0))", Verdict::Holds, true, 4},
           {R"(~exists 0:EAX=0 /\ 1:EAX=0)", R"(~exists (0:EAX=0 /\ 1:EAX=0))", Verdict::Violated, true, 4},
           {R"(forall (x=1 /\ (y<>1 \/ true)))", R"(forall ([x]=1 /\ (not ([y]=1) \/ true)))", Verdict::Holds,
            true, 1},
           {R"(forall 0:EAX=0 => 1:EAX=1)", "forall (0:EAX=0 => 1:EAX=1)", Verdict::Violated, true, 4},
           {R"(filter 0:EAX=0 exists ~(1:EAX=0 \/ 1:EAX=1))", R"(exists (not (1:EAX=0 \/ 1:EAX=1)))",
            Verdict::Holds, false, 2},
           {"final (0:EAX=1:EAX); with default: exists;", "exists (0:EAX=1:EAX)", Verdict::Holds, true, 4},
           {"observed 0:EAX=0; 1:EAX=0;\nand 0:EAX=2; x=1;",
            R"(exists (0:EAX=0 /\ 1:EAX=0 \/ 0:EAX=2 /\ [x]=1))", Verdict::Holds, true, 4},
           {"locations [x];", "forall (true)", Verdict::Holds, true, 1},
           {"locations [x;0:EAX;]\n<< any script >>", "forall (true)", Verdict::Holds, true, 2},
       }) {
    SCOPED_TRACE(test.written);
    const jmm::Test loaded = load(kBuffering + test.written);
    const ModelResult result = check(loaded);
    EXPECT_EQ(loaded.herd->text, test.printed);
    EXPECT_EQ(result.verdict, test.verdict);
    EXPECT_EQ(result.exists(), test.exists);
    EXPECT_EQ(result.outcomes.size(), test.states);
  }
}

TEST(Litmus, AQuestionReplacesTheFilesButNotItsRequirement) {
  LoadOptions options;
  options.question = "x=2";
  const ModelResult result = check(load(kBuffering + "forall 0:EAX=1", options));
  EXPECT_EQ(result.exists(), false);
  EXPECT_EQ(result.verdict, Verdict::Violated);
}

TEST(Litmus, AFileAsPeopleSaveIt) {
  EXPECT_EQ(statesOf("\xEF\xBB\xBF\r\nX86\tSB (title) \"a { in quotes\"\r\nKey=a { too\r\n(* \xB5 { (* "
                     "nested *) *)\r\n{ x=0 }\r\n"
                     "P1\xC2\xA0| P0;\r\nMOV [y],$1 | MOV [x],$1; # old\r\nMOV EAX,[x] | MOV EAX,[y]; // "
                     "new\r\nexists 0:EAX=0 /\\ 1:EAX=0"),
            statesOf(kBuffering + "exists 0:EAX=0 /\\ 1:EAX=0"));
}

TEST(Litmus, BadInputGetsALocatedMessage) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "1:1: error: a litmus test starts with"},
           {"MIPS MP {}", "1:1: error: the architecture 'MIPS' is not supported"},
           {"X86 T\nno state", "2:9: error: unexpected end of file"},
           {"X86 T {}", "has no threads"},
           {"X86 T {} (* open", "1:10: error: this comment is not closed"},
           {"AArch64 T\nVariant=vmsa\n{}", "2:1: error: the variant 'vmsa' is not supported"},
           {"AArch64 T { 0:X1=PTE(x) } P0;",
            "1:18: error: a page-table entry or a physical address is not supported"},
           {"AArch64 T { 0:X1=pte_x } P0;", "1:18: error: the system location 'pte_x' is not supported"},
           {"AArch64 T {} P0; exists phy_x=1", "1:25: error: the system location 'phy_x' is not supported"},
           {"AArch64 T { 0:X1=x:red } P0;", "1:18: error: a memory tag or a capability is not supported"},
           {"AArch64 T { int t[2]; 0:X1=t[2] } P0;", "1:28: error: t has no element 2"},
           {"AArch64 T {}\nP0;\nB .-4;", "3:3: error: a branch to anything but a label is not supported"},
           {"RISCV T {}\nP0;\njalr x0,x5,0;", "3:1: error: this 'jalr' instruction is not supported"},
           {"RISCV T {}\nP0;\nfence i,o;", "3:1: error: this form of 'fence' is not supported"},
           {"PPC T {}\nP0;\ncmpw cr1,r1,r2;", "3:1: error: this form of 'cmpw' is not supported"},
           {"X86_64 T {}\nP0;\nmovl %fs:0(%rax),%ebx;", "3:6: error: an operand with a ':' is not supported"},
           {"X86 T {}\nP0;\nobserved x=0; or x=1;", "3:15: error: 'and' is expected"},
           {"AArch64 T { 0:X1=x }\nP0;\nSTR W0,[X1];\nLDRB W0,[X1];", "4:1: error: a mixed-size access"},
           {"AArch64 T { 0:X1=x }\nP0;\nLDR W0,[X1,#2];", "3:1: error: an access at x+2"},
           {"AArch64 T {}\nP0;\nLDR W0,[X1];", "3:1: error: the address is 0"},
           {"AArch64 T {}\nP0;\n(* \xC3\xA9 *) TLBI VAE1,X0;",
            "3:9: error: this 'tlbi' instruction is not supported"},
           {"AArch64 T {}\nP0;\nADD W0,W1;", "3:1: error: this form of 'add' is not supported"},
           {"AArch64 T {}\nP0;\nDMB NSH;", "the barrier 'dmb nsh' is not supported"},
           {"AArch64 T {}\nP0;\nB away;", "3:3: error: P0 has no label 'away'"},
           {"X86 T {}\nP0|P1;\nMFENCE;", "3:7: error: this row has fewer columns"},
           {"X86 T {}\nP0;\nLOCK MOV [x],1;", "this form of 'lock mov'"},
           {"X86 T {}\nP0;\nexists 1:EAX=0", "3:8: error: there is no thread P1"},
           {"X86 T {}\nP0;\nexists x=99999999999999999999", "does not fit in 64 bits"},
           {"X86 T {}\nP0;\nMFENCE\xEF\xBC\x9B", "is not the ASCII ';'"},
           {"X86 T {}\nP0;\nexists " + std::string(300, '('), "limit of 200"},
       }) {
    EXPECT_THAT(errorOf(text), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace jmm::litmus
