// Z3 as a SAT solver with a user propagator. The propagator follows the graphs as literals are
// assigned, and enumerates from its final callback by refusing each solution in turn. Only Booleans
// are registered with it: refusing values of bit-vector terms silently loses solutions.

#include "checker/solver/smt/z3_search.hpp"

#include <z3.h>
#include <z3_version.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "checker/solver/checker.hpp"
#include "checker/solver/smt/clauses.hpp"
#include "checker/solver/smt/graph_tracker.hpp"

// The propagator first named terms by numbers of its own, and later by the terms themselves.
#if Z3_MAJOR_VERSION == 4 && Z3_MINOR_VERSION == 8 && Z3_BUILD_NUMBER <= 14
#define JMM_Z3_NUMBERS_TERMS 1
#else
#define JMM_Z3_NUMBERS_TERMS 0
#endif

namespace jmm::checker {

/// A Z3 context with the variables made in it so far.
class Context {
 public:
  Context() {
    Z3_config config = Z3_mk_config();
    Z3_set_param_value(config, "model", "false");
    z3_ = Z3_mk_context_rc(config);
    Z3_del_config(config);
    Z3_set_error_handler(z3_, nullptr);
    true_ = keep(Z3_mk_true(z3_));
    false_ = keep(Z3_mk_false(z3_));
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { Z3_del_context(z3_); }

  [[nodiscard]] Z3_context z3() const { return z3_; }
  [[nodiscard]] Z3_ast truth(bool value) const { return value ? true_ : false_; }

  Z3_ast literal(std::uint32_t variable, bool negated) {
    while (literals_.size() <= variable) {
      Z3_symbol name = Z3_mk_int_symbol(z3_, static_cast<int>(literals_.size()));
      Z3_ast positive = keep(Z3_mk_const(z3_, name, Z3_mk_bool_sort(z3_)));
      literals_.push_back({positive, keep(Z3_mk_not(z3_, positive))});
    }
    return literals_[variable][negated ? 1 : 0];
  }

  void throwIfFailed() const {
    const Z3_error_code code = Z3_get_error_code(z3_);
    if (code == Z3_OK) return;
    const std::string message = Z3_get_error_msg(z3_, code);
    if (code == Z3_MEMOUT_FAIL || message == "out of memory") throw std::bad_alloc();
    throw InternalError("Z3: " + message);
  }

 private:
  Z3_ast keep(Z3_ast term) const {
    throwIfFailed();
    Z3_inc_ref(z3_, term);
    return term;
  }

  Z3_context z3_;
  Z3_ast true_;
  Z3_ast false_;
  std::vector<std::array<Z3_ast, 2>> literals_;
};

namespace {

/// Lends out an idle context. Making one costs as much as fifty small tests, and deleting it a third of
/// that, so they last as long as the process.
class Loan {
 public:
  Loan() {
    if (const std::scoped_lock lock(pool().mutex); !pool().idle.empty()) {
      context_ = std::move(pool().idle.back());
      pool().idle.pop_back();
    }
    if (!context_) context_ = std::make_unique<Context>();
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    const std::scoped_lock lock(pool().mutex);
    pool().idle.push_back(std::move(context_));
  }

  Context& operator*() const { return *context_; }

 private:
  struct Pool {
    std::mutex mutex;
    std::vector<std::unique_ptr<Context>> idle;
  };

  static Pool& pool() {
    static Pool* const kPool = new Pool;
    return *kPool;
  }

  std::unique_ptr<Context> context_;
};

class Search {
#if JMM_Z3_NUMBERS_TERMS
  using Handle = unsigned;
#else
  using Handle = Z3_ast;
#endif

 public:
  Search(Context& context, const Formula& formula, const SolutionVisitor& visit, const Deadline& deadline)
      : context_(context),
        z3_(context.z3()),
        solver_(Z3_mk_simple_solver(z3_)),
        formula_(formula),
        visit_(visit),
        deadline_(deadline),
        graphs_(formula),
        variables_(formula.size(), kNoVariable),
        assignment_(formula, std::vector<std::int8_t>(formula.size(), Assignment::kUnknown)) {
    context_.throwIfFailed();
    Z3_solver_inc_ref(z3_, solver_);
    assignment_.set(0, 1);
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { Z3_solver_dec_ref(z3_, solver_); }

  void run(const Lits& assumed, const std::vector<Lits>& excluded, const Lits& watched) {
    if (!graphs_.assign(kAlways, conflict_)) return;
    // With relevancy, Z3 would not assign every variable, nor report each that it does.
    setParameters({{"relevancy", 0U},
                   {"auto_config", false},
                   {"ctrl_c", false},
                   {"arith.solver", 0U},
                   {"max_conflicts", kFewConflicts}});
    installPropagator();
    for (const Lit lit : watched) subscribe(lit);
    for (const Lit lit : graphs_.watched()) subscribe(lit);
    assertClauses(assumed, excluded, watched);

    Z3_lbool answer = clauseCount_ < kFewClauses ? check() : Z3_L_UNDEF;
    if (answer == Z3_L_UNDEF && !stopped_) {
      constexpr double kLongest = 4e9;
      deadline_.check();
      setParameters(
          {{"max_conflicts", ~0U},
           {"timeout", static_cast<unsigned>(std::clamp(deadline_.secondsLeft() * 1000, 1.0, kLongest))}});
      answer = check();
    }
    if (answer == Z3_L_FALSE || stopped_) return;
    ensure(answer == Z3_L_UNDEF, "Z3 accepted a solution that was refused");
    const std::string reason = Z3_solver_get_reason_unknown(z3_, solver_);
    if (reason == "timeout" || reason == "canceled") deadline_.expire();
    throw LimitReached("the solver gave up: " + reason);
  }

 private:
  static constexpr std::uint32_t kNoVariable = ~0U;

  // Z3's timer is a thread, which costs more than a small search. So a small formula first gets a few
  // conflicts without it.
  static constexpr std::size_t kFewClauses = 2000;
  static constexpr unsigned kFewConflicts = 1000;

  void setParameters(std::initializer_list<std::pair<const char*, std::variant<bool, unsigned>>> values) {
    Z3_params params = Z3_mk_params(z3_);
    Z3_params_inc_ref(z3_, params);
    for (const auto& entry : values) {
      Z3_symbol name = Z3_mk_string_symbol(z3_, entry.first);
      std::visit(Overloaded{[&](bool value) { Z3_params_set_bool(z3_, params, name, value); },
                            [&](unsigned value) { Z3_params_set_uint(z3_, params, name, value); }},
                 entry.second);
    }
    Z3_solver_set_params(z3_, solver_, params);
    context_.throwIfFailed();
    Z3_params_dec_ref(z3_, params);
  }

  Z3_lbool check() {
    const Z3_lbool answer = Z3_solver_check(z3_, solver_);
    if (failure_) std::rethrow_exception(failure_);
    context_.throwIfFailed();
    return answer;
  }

  void installPropagator() {
#if JMM_Z3_NUMBERS_TERMS
    const auto push = [](void* self) { static_cast<Search*>(self)->push(); };
    const auto pop = [](void* self, unsigned levels) { static_cast<Search*>(self)->pop(levels); };
#else
    const auto push = [](void* self, Z3_solver_callback) { static_cast<Search*>(self)->push(); };
    const auto pop = [](void* self, Z3_solver_callback, unsigned levels) {
      static_cast<Search*>(self)->pop(levels);
    };
#endif
    Z3_solver_propagate_init(z3_, solver_, this, push, pop, [](void* self, Z3_context) { return self; });
    Z3_solver_propagate_fixed(z3_, solver_,
                              [](void* self, Z3_solver_callback callback, Handle handle, Z3_ast value) {
                                static_cast<Search*>(self)->onFixed(callback, handle, value);
                              });
    Z3_solver_propagate_final(z3_, solver_, [](void* self, Z3_solver_callback callback) {
      static_cast<Search*>(self)->onFinal(callback);
    });
    context_.throwIfFailed();
  }

  Z3_ast termOf(Lit lit) {
    std::uint32_t& variable = variables_[lit.node()];
    if (variable == kNoVariable) variable = variableCount_++;
    return context_.literal(variable, lit.negated());
  }

  /// Must precede all other uses of termOf, so that a variable's number is its place in `subscribed_`.
  void subscribe(Lit lit) {
    if (lit.isConstant() || variables_[lit.node()] != kNoVariable) return;
    Z3_ast term = termOf(Lit(lit.node(), false));
#if JMM_Z3_NUMBERS_TERMS
    ensure(Z3_solver_propagate_register(z3_, solver_, term) == subscribed_.size(),
           "Z3 numbers terms in order");
#else
    Z3_solver_propagate_register(z3_, solver_, term);
    nodeOfTerm_[term] = lit.node();
#endif
    subscribed_.push_back(lit.node());
  }

  void assertClauses(const Lits& assumed, const std::vector<Lits>& excluded, const Lits& watched) {
    std::vector<Z3_ast> terms;
    ClauseWriter writer(formula_, [&](std::span<const Lit> clause) {
      if (++clauseCount_ % 1024 == 0) deadline_.check();
      terms.clear();
      for (const Lit lit : clause) terms.push_back(termOf(lit));
      Z3_ast term = terms.size() == 1 ? terms[0]
                    : terms.empty()   ? context_.truth(false)
                                      : Z3_mk_or(z3_, terms.size(), terms.data());
      context_.throwIfFailed();
      Z3_solver_assert(z3_, solver_, term);
      context_.throwIfFailed();
    });
    for (const Lit lit : watched) {
      writer.justify(lit);
      writer.justify(~lit);
    }
    for (const Graph& graph : formula_.graphs()) {
      for (const Graph::Edge& edge : graph.edges) writer.justify(~edge.holds);
      for (const Lit present : graph.present) {
        if (variables_[present.node()] < subscribed_.size()) writer.justify(~present);
      }
    }
    for (const Lit& lit : assumed) writer.require({&lit, 1});
    for (Lits clause : excluded) {
      for (Lit& lit : clause) lit = ~lit;
      writer.require(clause);
    }
    const Lits& clauses = formula_.clauses();
    for (auto begin = clauses.begin(); begin != clauses.end();) {
      const auto end = std::find(begin, clauses.end(), kNever);
      writer.require({begin, end});
      begin = end + 1;
    }
    findClaims(writer);
  }

  /// A path whose presence the formula relies on must be confirmed in each solution, and so must its edges.
  void findClaims(ClauseWriter& writer) {
    const std::vector<Graph>& graphs = formula_.graphs();
    for (std::size_t known = ~std::size_t{0}; known != claims_.size();) {
      known = claims_.size();
      claims_.clear();
      for (std::size_t i = 0; i < graphs.size(); ++i) {
        const std::size_t before = claims_.size();
        for (const Graph::Edge& path : graphs[i].paths) {
          if (writer.isUsed(path.holds)) claims_.emplace_back(i, path);
        }
        if (claims_.size() == before) continue;
        for (const Graph::Edge& edge : graphs[i].edges) writer.justify(edge.holds);
        for (const Lit present : graphs[i].present) {
          if (variables_[present.node()] < subscribed_.size()) writer.justify(present);
        }
      }
    }
  }

  void push() { levels_.emplace_back(trail_.size(), graphs_.mark()); }

  void pop(unsigned count) {
    const auto [trailSize, mark] = levels_[levels_.size() - count];
    levels_.resize(levels_.size() - count);
    for (; trail_.size() > trailSize; trail_.pop_back()) assignment_.set(trail_.back(), Assignment::kUnknown);
    graphs_.undoTo(mark);
    inConflict_ = false;
  }

  void refuse(Z3_solver_callback callback) {
    handles_.clear();
    for (const Lit lit : conflict_) {
      if (lit.isConstant()) continue;
#if JMM_Z3_NUMBERS_TERMS
      handles_.push_back(variables_[lit.node()]);
#else
      handles_.push_back(termOf(Lit(lit.node(), false)));
#endif
    }
    Z3_solver_propagate_consequence(z3_, callback, handles_.size(), handles_.data(), 0, nullptr, nullptr,
                                    context_.truth(false));
    inConflict_ = true;
  }

  void onFixed(Z3_solver_callback callback, Handle handle, Z3_ast value) {
#if JMM_Z3_NUMBERS_TERMS
    const std::uint32_t node = subscribed_[handle];
#else
    const std::uint32_t node = nodeOfTerm_[handle];
#endif
    const bool isTrue = value == context_.truth(true);
    assignment_.set(node, isTrue ? 1 : 0);
    trail_.push_back(node);
    // After a conflict, all that follows at this level is about to be undone.
    if (!inConflict_ && !graphs_.assign(Lit(node, !isTrue), conflict_)) refuse(callback);
  }

  void onFinal(Z3_solver_callback callback) {
    for (const auto& [graph, claim] : claims_) {
      if (!stopped_ && !graphs_.confirm(graph, claim, assignment_, conflict_)) return refuse(callback);
    }
    conflict_.clear();
    try {
      ensure(!inConflict_ && trail_.size() == subscribed_.size(), "Z3 proposed an unfinished solution");
      stopped_ = stopped_ || !visit_(assignment_, conflict_);
      ensure(std::ranges::all_of(conflict_,
                                 [&](Lit lit) {
                                   return lit == kAlways ||
                                          (variables_[lit.node()] < subscribed_.size() && assignment_(lit));
                                 }),
             "a solution is excluded by what it does not hold");
    } catch (...) {
      // An exception must not unwind through Z3.
      failure_ = std::current_exception();
      stopped_ = true;
    }
    if (stopped_) return;
    refuse(callback);
  }

  Context& context_;
  Z3_context z3_;
  Z3_solver solver_;
  const Formula& formula_;
  const SolutionVisitor& visit_;
  const Deadline& deadline_;
  GraphTracker graphs_;

  std::vector<std::uint32_t> variables_;  ///< By node.
  std::uint32_t variableCount_ = 0;
  std::size_t clauseCount_ = 0;
  std::vector<std::uint32_t> subscribed_;  ///< Nodes.
#if !JMM_Z3_NUMBERS_TERMS
  std::unordered_map<Z3_ast, std::uint32_t> nodeOfTerm_;
#endif

  std::vector<std::pair<std::size_t, Graph::Edge>> claims_;
  Assignment assignment_;
  std::vector<std::uint32_t> trail_;
  std::vector<std::pair<std::size_t, std::size_t>> levels_;
  Lits conflict_;
  std::vector<Handle> handles_;
  bool inConflict_ = false;
  bool stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace

PrivateSolver::PrivateSolver() = default;
PrivateSolver::~PrivateSolver() = default;

Context& PrivateSolver::context() {
  if (!context_) context_ = std::make_unique<Context>();
  return *context_;
}

void searchWithZ3(const Formula& formula, const Lits& assumed, const std::vector<Lits>& excluded,
                  const Lits& watched, const SolutionVisitor& visit, const Deadline& deadline) {
  deadline.check();
  std::optional<Loan> loan;
  Context& context = formula.solver() != nullptr ? formula.solver()->context() : *loan.emplace();
  Search(context, formula, visit, deadline).run(assumed, excluded, watched);
}

std::string solverVersion() {
  std::array<unsigned, 4> parts{};
  Z3_get_version(parts.data(), &parts[1], &parts[2], &parts[3]);
  return std::to_string(parts[0]) + "." + std::to_string(parts[1]) + "." + std::to_string(parts[2]);
}

}  // namespace jmm::checker
