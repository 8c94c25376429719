#include "core/program/outcome_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/program/java_text.hpp"
#include "core/result/errors.hpp"

namespace jmm {
namespace {

constexpr std::uint32_t kUnobserved = ~std::uint32_t{0};

bool inEpilogue(const Program& program, Stop stop) { return index(stop.thread) == program.threads.size(); }

Ending endingAt(const Program& program, Stop stop) {
  const Instruction& instruction = instructionAt(program, stop);
  Ending ending{endAt(instruction.action), "", "the final check", instruction.span};
  if (const auto* fail = std::get_if<Fail>(&instruction.action)) ending.message = fail->message;
  if (!inEpilogue(program, stop)) ending.thread = program.threads[index(stop.thread)].name;
  if (!program.sources.empty()) ending.home = program.sources[0].get();
  return ending;
}

}  // namespace

End endAt(const Action& action) {
  if (const auto* fail = std::get_if<Fail>(&action)) return fail->end;
  if (const auto* round = std::get_if<RoundEnd>(&action)) return round->stuck;
  return End::Deadlock;
}

const Instruction& instructionAt(const Program& program, Stop stop) {
  return (inEpilogue(program, stop) ? program.epilogue : program.threads.at(index(stop.thread)).code)
      .at(stop.instruction);
}

std::optional<int> rankOf(const Program& program, Stop stop) {
  // A failure is real whatever a cut thread does next, but that thread might free one that is stuck.
  const Action& action = instructionAt(program, stop).action;
  if (std::holds_alternative<Cut>(action)) return 2 * static_cast<int>(End::Exit) + 1;
  const bool daemon = !inEpilogue(program, stop) && program.threads[index(stop.thread)].daemon;
  if (daemon && !std::holds_alternative<Fail>(action)) return std::nullopt;
  return 2 * static_cast<int>(endAt(action));
}

OutcomeReader::OutcomeReader(const Program& program)
    : program_(program), places_(program.registerCount, kUnobserved) {
  for (const Print& print : program.prints) {
    observe(print.reached);
    observe(print.text);
  }
  for (const Object& object : program.objects) {
    if (object.text) observe(*object.text);
  }
  printedCount_ = registers_.size();
  std::vector<std::string> names;
  for (const Column& column : program.columns) {
    observe(column.text);
    names.push_back(column.name);
  }
  columns_ = std::make_shared<const std::vector<std::string>>(std::move(names));
  if (program.question) observe(program.question->holds);
  for (const Condition& requirement : program.requirements) observe(requirement.holds);
  if (program.filter) observe(*program.filter);
}

void OutcomeReader::observe(Register source) {
  if (places_.at(index(source)) != kUnobserved) return;
  places_[index(source)] = static_cast<std::uint32_t>(registers_.size());
  registers_.push_back(source);
}

void OutcomeReader::observe(const Text& text) {
  for (const Piece& piece : text) {
    if (piece.source) observe(*piece.source);
  }
}

Value OutcomeReader::valueOf(Register source, const RawOutcome& raw) const {
  return raw.values.at(places_[index(source)]);
}

std::string OutcomeReader::render(const Text& text, const RawOutcome& raw, int depth) const {
  if (text.size() == 1 && text[0].source && text[0].literal.empty() && text[0].type != Type::Reference) {
    return formatValue(text[0].format, text[0].type, valueOf(*text[0].source, raw));
  }
  std::string result;
  for (const Piece& piece : text) {
    result += piece.literal;
    if (!piece.source) continue;
    const Value value = valueOf(*piece.source, raw);
    if (piece.type != Type::Reference) {
      result += formatValue(piece.format, piece.type, value);
    } else if (const Object* object = objectAt(program_, value)) {
      // Strings that are made of others can be too long to spell out.
      if (object->text && depth == 0) std::ignore = sizeOf(*object->text, raw);
      result += formatText(piece.format, object->text ? render(*object->text, raw, depth + 1)
                                                      : fmt::format("{}@{:x}", object->className, value));
    } else {
      result += formatText(piece.format, value == 0 ? "null" : printValue(Type::Long, value));
    }
  }
  return result;
}

std::size_t OutcomeReader::sizeOf(const Text& text, const RawOutcome& raw, int depth) const {
  constexpr std::size_t kNumber = 2;
  ensure(depth <= static_cast<int>(program_.objects.size()), "a string contains itself");
  std::size_t size = 0;
  for (const Piece& piece : text) {
    const bool isObject = piece.source && piece.type == Type::Reference;
    const Object* object = isObject ? objectAt(program_, valueOf(*piece.source, raw)) : nullptr;
    size += piece.literal.size() +
            (object != nullptr && object->text ? sizeOf(*object->text, raw, depth + 1) : kNumber);
    if (size > kMaxTextBytes) throw LimitReached("a text is longer than the limit of 4 MiB");
  }
  return size;
}

OutcomeSize OutcomeReader::sizeOf(const RawOutcome& raw) const {
  constexpr std::size_t kColumn = 4;
  OutcomeSize size;
  for (const Column& column : program_.columns)
    size.values += raw.stop ? 0 : kColumn + column.name.size() + sizeOf(column.text, raw);
  for (const Print& print : program_.prints)
    size.printed += valueOf(print.reached, raw) != 0 ? sizeOf(print.text, raw) : 0;
  return size;
}

void OutcomeReader::readOutput(const RawOutcome& raw, Outcome& outcome) const {
  std::vector<std::pair<std::string, std::string>> printed;
  for (const Print& print : program_.prints) {
    if (valueOf(print.reached, raw) == 0) continue;
    auto entry =
        std::find_if(printed.begin(), printed.end(), [&](const auto& e) { return e.first == print.thread; });
    if (entry == printed.end()) entry = printed.insert(entry, {print.thread, ""});
    entry->second += render(print.text, raw);
  }
  for (auto& [thread, text] : printed) addOutput(outcome, std::move(thread), text);
}

void OutcomeReader::readState(const RawOutcome& raw, Outcome& outcome) const {
  outcome.values.reserve(program_.columns.size());
  for (const Column& column : program_.columns) outcome.values.push_back(render(column.text, raw));
  outcome.satisfiesQuestion = program_.question && valueOf(program_.question->holds, raw) != 0;
  for (const Condition& requirement : program_.requirements) {
    if (outcome.violates || valueOf(requirement.holds, raw) != 0) continue;
    outcome.violates = true;
    outcome.remark = "breaks " + requirement.text;
    outcome.place = requirement.span;
  }
}

std::optional<Outcome> OutcomeReader::read(const RawOutcome& raw) const {
  Outcome outcome;
  outcome.columns = columns_;
  if (raw.stop) {
    endAbnormally(outcome, endingAt(program_, *raw.stop));
  } else if (program_.filter && valueOf(*program_.filter, raw) == 0) {
    return std::nullopt;
  } else {
    readState(raw, outcome);
  }
  readOutput(raw, outcome);
  spellLabel(outcome, program_.spelling, program_.grades);
  return outcome;
}

const Object* objectAt(const Program& program, Value reference) {
  const auto numberOf = [](const Object& object) { return static_cast<Value>(object.first); };
  const auto found = std::partition_point(program.objects.begin(), program.objects.end(),
                                          [&](const Object& object) { return numberOf(object) < reference; });
  return found != program.objects.end() && numberOf(*found) == reference ? &*found : nullptr;
}

}  // namespace jmm
