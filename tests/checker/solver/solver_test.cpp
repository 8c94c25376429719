// The solver layer and the arithmetic circuits against brute force.

#include "checker/solver/smt/solver.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "checker/solver/encoding/bits.hpp"
#include "checker/solver/smt/backtracking.hpp"
#include "core/program/instruction.hpp"
#include "core/program/value_set.hpp"

namespace jmm::checker {
namespace {

constexpr std::uint32_t kInputs = 8;
constexpr std::size_t kOnePart = 1U << kInputs;

Assignment assignmentOf(const Formula& formula, const Lits& inputs,
                        const std::function<bool(std::size_t)>& valueOf) {
  Assignment assignment(formula, std::vector<std::int8_t>(formula.size(), Assignment::kUnknown));
  assignment.set(0, 1);
  for (std::size_t i = 0; i < inputs.size(); ++i) assignment.set(inputs[i].node(), valueOf(i) ? 1 : 0);
  return assignment;
}

Matrix pathsOf(const Graph& graph, const Assignment& assignment) {
  Matrix edges = graph.fixed;
  for (const auto& edge : graph.edges) {
    if (assignment(edge.holds)) edges.add(edge.from, edge.to);
  }
  Matrix present(edges.size());
  for (EventId node = 0; node < edges.size(); ++node) {
    if (assignment(graph.present[node])) present.add(node, node);
  }
  return present.then(edges).then(present).closure();
}

TEST(Solver, EnumeratesWhatBruteForceFinds) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    Formula formula;
    Lits pool{kAlways};
    for (std::uint32_t i = 0; i < kInputs; ++i) pool.push_back(formula.input());
    const Lits inputs = formula.inputs();
    const auto pick = [&] {
      const Lit lit = pool[random() % pool.size()];
      return random() % 2 == 0 ? lit : ~lit;
    };
    for (int i = 0; i < 12; ++i)
      pool.push_back(i % 3 == 0 ? formula.all({pick(), pick(), pick(), pick()})
                                : formula.both(pick(), pick()));
    std::vector<Lits> clauses(random() % 4);
    for (Lits& clause : clauses) formula.require(clause = {pick(), pick(), pick()});
    constexpr EventId kNodes = 6;
    Graph graph{{}, Matrix(kNodes)};
    for (EventId node = 0; node < kNodes; ++node)
      graph.present.push_back(random() % 2 == 0 ? kAlways : pick());
    const auto anyNode = [&] { return static_cast<EventId>(random() % kNodes); };
    for (auto i = random() % 3; i > 0; --i) graph.fixed.add(anyNode(), anyNode());
    for (auto i = random() % 10; i > 0; --i) graph.edges.push_back({anyNode(), anyNode(), pick()});
    formula.require(graph);
    const Lits watched{pick(), pick(), pick(), pick()};
    const auto project = [&](const Assignment& solution) {
      Lits truths;
      for (const Lit lit : watched) truths.push_back(solution.asTrue(lit));
      return truths;
    };

    std::set<Lits> expected;
    for (unsigned bits = 0; bits < 1U << kInputs; ++bits) {
      const Assignment assignment =
          assignmentOf(formula, inputs, [&](std::size_t i) { return (bits >> i & 1U) != 0; });
      const auto holds = [&](const Lits& clause) {
        return std::any_of(clause.begin(), clause.end(), assignment);
      };
      if (std::all_of(clauses.begin(), clauses.end(), holds) &&
          !pathsOf(graph, assignment).reflexiveSomewhere())
        expected.insert(project(assignment));
    }
    std::set<Lits> found;
    const auto record = [&](const Assignment& solution, Lits& exclude) {
      found.insert(exclude = project(solution));
      return true;
    };
    ASSERT_TRUE(enumerateByBacktracking(formula, {}, record, {}));
    ASSERT_TRUE(found == expected) << "by backtracking, round " << round;
    found.clear();
    enumerate(formula, {}, watched, record, {}, kOnePart);
    ASSERT_TRUE(found == expected) << "round " << round;
    found.clear();
    enumerate(formula, {}, watched, record, {}, 2);
    ASSERT_TRUE(found == expected) << "in parts, round " << round;
  }
}

TEST(Solver, KnowsExactlyWhichPathsThereAre) {
  std::mt19937 random(4);
  constexpr EventId kNodes = 5;
  for (int round = 0; round < 200; ++round) {
    Formula formula;
    for (std::uint32_t i = 0; i < kInputs; ++i) formula.input();
    const Lits inputs = formula.inputs();
    const auto pick = [&] { return formula.either(inputs[random() % kInputs], ~inputs[random() % kInputs]); };
    const auto anyNode = [&] { return static_cast<EventId>(random() % kNodes); };
    Matrix fixed(kNodes);
    fixed.add(anyNode(), anyNode());
    const std::size_t graph = formula.addGraph({kAlways, kAlways, pick(), pick(), pick()}, fixed);
    for (int i = 0; i < 7; ++i) formula.addEdge(graph, {anyNode(), anyNode(), ~pick()});
    const Lits watched{formula.path(graph, 0, 1), formula.path(graph, 1, 0), formula.path(graph, 0, 0)};

    std::set<std::vector<bool>> expected;
    for (unsigned bits = 0; bits < 1U << kInputs; ++bits) {
      const Matrix paths =
          pathsOf(formula.graphs()[graph],
                  assignmentOf(formula, inputs, [&](std::size_t i) { return (bits >> i & 1U) != 0; }));
      expected.insert({paths.has(0, 1), paths.has(1, 0), paths.has(0, 0)});
    }
    std::set<std::vector<bool>> found;
    const auto record = [&](const Assignment& solution, Lits& exclude) {
      for (const Lit lit : watched) exclude.push_back(solution.asTrue(lit));
      found.insert({solution(watched[0]), solution(watched[1]), solution(watched[2])});
      return true;
    };
    ASSERT_TRUE(enumerateByBacktracking(formula, {}, record, {}));
    ASSERT_EQ(found, expected) << "by backtracking, round " << round;
    found.clear();
    enumerate(formula, {}, watched, record, {}, kOnePart);
    ASSERT_EQ(found, expected) << "round " << round;
  }
}

TEST(Solver, ThrowsWhenTheTimeIsUp) {
  constexpr std::size_t kHoles = 14;
  Formula formula;
  std::vector<Lits> holes(kHoles);
  for (std::size_t pigeon = 0; pigeon <= kHoles; ++pigeon) {
    Lits somewhere;
    for (Lits& hole : holes) somewhere.push_back(hole.emplace_back(formula.input()));
    formula.require(somewhere);
  }
  for (const Lits& hole : holes) formula.requireAtMostOne(hole);
  EXPECT_THROW(isSatisfiable(formula, {}, Deadline(0.1)), LimitReached);
}

Value interestingValue(std::mt19937_64& random, Type type) {
  const std::array<Value, 8> edges{0, 1, -1, 7, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX};
  return wrap(type, random() % 2 == 0 ? edges[random() % edges.size()]
                                      : static_cast<Value>(random()) >> random() % 64);
}

TEST(Bits, ComputeAsJavaDoes) {
  std::mt19937_64 random(2);
  for (const Type type : {Type::Int, Type::Long}) {
    for (auto i = index(Op::Copy); i <= index(Op::ToLong); ++i) {
      const auto op = static_cast<Op>(i);
      Formula formula;
      const ValueSet all = ValueSet::any(type);
      const Bits a = freeBits(formula, all.low(), all.high());
      const Bits b = freeBits(formula, all.low(), all.high());
      const Lits inputs = formula.inputs();
      const Bits result = computeBits(formula, op, type, a, b);
      for (int round = 0; round < 25; ++round) {
        const std::array operands{interestingValue(random, type), interestingValue(random, type)};
        const std::size_t width = inputs.size() / 2;
        const Assignment assignment = assignmentOf(formula, inputs, [&](std::size_t bit) {
          return (operands[bit / width] >> bit % width & 1) != 0;
        });
        std::uint64_t value = 0;
        for (std::size_t bit = 0; bit < result.size(); ++bit)
          value |= std::uint64_t{assignment(result[bit])} << bit;
        ASSERT_EQ(static_cast<Value>(value), evaluate(op, type, operands[0], operands[1]))
            << "operation " << i << " of " << operands[0] << " and " << operands[1];
      }
    }
  }
}

TEST(ValueSets, CoverEveryResult) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 20'000; ++round) {
    const Type type = round % 2 == 0 ? Type::Int : Type::Long;
    const auto op = static_cast<Op>(random() % (index(Op::ToDouble) + 1));
    std::array<std::array<Value, 3>, 2> operands{};
    for (auto& ends : operands) {
      for (Value& value : ends) value = interestingValue(random, type);
      std::sort(ends.begin(), ends.end());
    }
    const auto& [a, b] = operands;
    const ValueSet results =
        ValueSet::of(op, type, ValueSet::range(a[0], a[2]), ValueSet::range(b[0], b[2]), false);
    ASSERT_TRUE(results.has(evaluate(op, type, a[1], b[1])))
        << "operation " << index(op) << " of " << a[1] << " and " << b[1];
  }
}

}  // namespace
}  // namespace jmm::checker
