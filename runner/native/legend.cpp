#include "runner/native/legend.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/program/java_text.hpp"
#include "core/program/registers.hpp"
#include "core/result/errors.hpp"
#include "runner/native/storage.hpp"

namespace jmm {

// These words are part of the format, unlike the order of the enumerators.
NLOHMANN_JSON_SERIALIZE_ENUM(Type, {{Type::Int, "int"},
                                    {Type::Boolean, "boolean"},
                                    {Type::Byte, "byte"},
                                    {Type::Short, "short"},
                                    {Type::Char, "char"},
                                    {Type::Long, "long"},
                                    {Type::Float, "float"},
                                    {Type::Double, "double"},
                                    {Type::Reference, "reference"}})
NLOHMANN_JSON_SERIALIZE_ENUM(End, {{End::Assertion, "assertion"},
                                   {End::Exception, "exception"},
                                   {End::Exit, "exit"},
                                   {End::Hang, "hang"},
                                   {End::Deadlock, "deadlock"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Spelling, {{Spelling::Named, "named"},
                                        {Spelling::Jcstress, "jcstress"},
                                        {Spelling::Termination, "termination"},
                                        {Spelling::Herd, "herd"}})

}  // namespace jmm

namespace jmm::runner {
namespace {

using Json = nlohmann::json;

struct Malformed {};

/// The thread after the last is the epilogue.
void addEnd(Legend& legend, Value number, std::size_t thread, Instruction end) {
  Program& program = legend.program;
  Code& code = thread == program.threads.size() ? program.epilogue : program.threads.at(thread).code;
  legend.ends[number] = {static_cast<ThreadId>(thread), static_cast<std::uint32_t>(code.size())};
  code.push_back(std::move(end));
}

Json writeText(const Text& text) {
  Json pieces = Json::array();
  for (const Piece& piece : text) {
    pieces.push_back(piece.source ? Json::array({piece.literal, *piece.source, piece.type, piece.format})
                                  : Json::array({piece.literal}));
  }
  return pieces;
}

Text readText(const Json& pieces) {
  Text text;
  for (const Json& entry : pieces) {
    Piece& piece = text.emplace_back(Piece{entry.at(0).get<std::string>()});
    if (entry.size() == 1) continue;
    piece.source = entry.at(1).get<Register>();
    entry.at(2).get_to(piece.type);
    entry.at(3).get_to(piece.format);
    if (!piece.format.empty() && !canFormat(piece.format, piece.type)) throw Malformed();
  }
  return text;
}

/// Its number, thread, kind, message and line, and in a user's file the number of that and the offset there.
Json writeEnd(const Program& program, Value number, Stop stop, const UserFiles& files) {
  const Instruction& instruction = instructionAt(program, stop);
  const Fail& fail = std::get<Fail>(instruction.action);
  const Span& span = instruction.span;
  Json end = Json::array({number, stop.thread, fail.end, fail.message, span.line});
  const auto file = std::ranges::find_if(files, [&](const UserFile& one) {
    return span.file != nullptr && one.source->path == span.file->path;
  });
  if (file != files.end()) {
    end.push_back(file - files.begin());
    end.push_back(file->essence.offsetOf(span));
  }
  return end;
}

void readEnd(const Json& end, const UserFiles& files, Legend& legend) {
  Span span{nullptr, end.at(4).get<int>()};
  if (end.size() > 5) {
    const auto file = end.at(5).get<std::size_t>();
    if (file >= files.size()) throw Malformed();
    span = {files[file].source.get(), files[file].essence.lineAt(end.at(6).get<std::size_t>())};
  }
  const auto thread = end.at(1).get<std::size_t>();
  if (thread > legend.program.threads.size()) throw Malformed();
  addEnd(legend, end.at(0).get<Value>(), thread,
         {Fail{end.at(2).get<End>(), end.at(3).get<std::string>()}, span});
}

Legend decode(const Json& json, const UserFiles& files) {
  Legend legend;
  Program& program = legend.program;
  for (const UserFile& file : files) program.sources.push_back(file.source);
  json.at("values").get_to(program.registerCount);
  json.at("spelling").get_to(program.spelling);
  for (const Json& name : json.at("threads")) program.threads.push_back({name.get<std::string>()});
  for (const Json& end : json.at("ends")) readEnd(end, files, legend);
  for (const Json& column : json.at("columns"))
    program.columns.push_back({column.at(0).get<std::string>(), readText(column.at(1))});
  for (const Json& print : json.at("prints"))
    program.prints.push_back(
        {print.at(0).get<std::string>(), print.at(1).get<Register>(), readText(print.at(2))});
  for (const Json& object : json.at("objects")) {
    program.objects.push_back({object.at(0).get<CellId>(), object.at(1).get<std::string>()});
    if (object.size() > 2) program.objects.back().text = readText(object.at(2));
  }
  for (const Json& requirement : json.at("requirements"))
    program.requirements.push_back({requirement.at(0).get<Register>(), requirement.at(1).get<std::string>()});
  if (json.contains("question")) program.question = {json.at("question").get<Register>()};
  if (json.contains("filter")) program.filter = json.at("filter").get<Register>();

  if (program.registerCount > kMaxSourceBytes || !std::ranges::is_sorted(program.objects, {}, &Object::first))
    throw Malformed();
  forEachRegister(program, [&](Register source) {
    if (index(source) >= program.registerCount) throw Malformed();
  });
  return legend;
}

}  // namespace

Legend legendOf(const Program& program) {
  Legend legend{program};
  legend.program.epilogue.clear();
  for (Thread& thread : legend.program.threads) thread.code.clear();
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    const Code& code = codeOf(program, thread);
    for (std::size_t place = 0; place < code.size(); ++place) {
      const Action& action = code[place].action;
      if (!canEndAt(action)) continue;
      const auto* fail = std::get_if<Fail>(&action);
      // This is how embedded/native/tally.hpp numbers an end.
      addEnd(legend, static_cast<Value>(1 + thread + place * (kMaxThreads + 1)), thread,
             {fail != nullptr ? *fail : Fail{endAt(action)}, code[place].span});
    }
  }
  const OutcomeReader reader(program);
  std::map<Register, Register> places;
  for (const Register source : reader.registers())
    places.emplace(source, static_cast<Register>(places.size()));
  legend.program.registerCount = static_cast<std::uint32_t>(places.size());
  forEachRegister(legend.program, [&](Register& source) { source = places.at(source); });
  return legend;
}

std::string writeLegend(const Legend& legend, const UserFiles& files) {
  const Program& program = legend.program;
  Json json{{"values", program.registerCount}, {"spelling", program.spelling}};
  for (const char* list : {"threads", "ends", "columns", "prints", "objects", "requirements"})
    json[list] = Json::array();
  for (const Thread& thread : program.threads) json["threads"].push_back(thread.name);
  for (const auto& [number, stop] : legend.ends)
    json["ends"].push_back(writeEnd(program, number, stop, files));
  for (const Column& column : program.columns)
    json["columns"].push_back(Json::array({column.name, writeText(column.text)}));
  for (const Print& print : program.prints)
    json["prints"].push_back(Json::array({print.thread, print.reached, writeText(print.text)}));
  for (const Object& object : program.objects) {
    Json& entry = json["objects"].emplace_back(Json::array({object.first, object.className}));
    if (object.text) entry.push_back(writeText(*object.text));
  }
  for (const Condition& requirement : program.requirements)
    json["requirements"].push_back(Json::array({requirement.holds, requirement.text}));
  if (program.question) json["question"] = program.question->holds;
  if (program.filter) json["filter"] = *program.filter;
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::optional<Legend> readLegend(std::string_view text, const UserFiles& files) {
  try {
    return decode(Json::parse(text), files);
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

}  // namespace jmm::runner
