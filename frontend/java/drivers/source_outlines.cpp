#include "frontend/java/drivers/source_outlines.hpp"

#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/java/drivers/drivers.hpp"
#include "frontend/subject/constants.hpp"
#include "frontend/subject/discovery.hpp"
#include "frontend/subject/jcstress.hpp"

namespace jmm::frontend {
namespace {

std::uint16_t accessOf(const ast::Modifiers& modifiers) {
  static const std::map<std::string, std::uint16_t> kFlags{{"public", classfile::kPublic},
                                                           {"private", classfile::kPrivate},
                                                           {"static", classfile::kStatic},
                                                           {"abstract", classfile::kAbstract}};
  std::uint16_t access = 0;
  for (const ast::Word& word : modifiers.words) {
    if (const auto flag = kFlags.find(word.text); flag != kFlags.end()) access |= flag->second;
  }
  return access;
}

/// That of a `main` or a `toString`, which takes no resolving.
std::string plainDescriptorOf(const ast::Method& method) {
  const bool isVoid = method.result->is("void");
  if (method.parameters.empty())
    return isVoid ? "()V" : method.name.text == "toString" ? "()Ljava/lang/String;" : "()?";
  const ast::TypeName& type = *method.parameters[0].type;
  const bool takesWords =
      method.parameters.size() == 1 && type.parts.back() == "String" && type.dimensions == 1;
  return takesWords && isVoid ? "([Ljava/lang/String;)V" : "(?)?";
}

bool isActor(const ast::Method& method) {
  return std::ranges::any_of(method.modifiers.annotations, [](const ast::Annotation& given) {
    return given.name == "Actor" || given.name == "Signal" || given.name == "Arbiter";
  });
}

}  // namespace

std::string SourceOutlines::nameOf(Class* declared) {
  const std::string package = declared->package.empty() ? "" : declared->package + ".";
  std::string name = classfile::internalName(declared->isTop() ? package + std::string(subject::kWrapper)
                                                               : declared->binaryName);
  classes_.emplace(name, declared);
  return name;
}

std::vector<std::string> SourceOutlines::homeClasses() {
  std::vector<std::string> names;
  for (Class* declared : classesOf(world_)) names.push_back(nameOf(declared));
  names.push_back(nameOf(world_.home().top));
  return names;
}

std::string SourceOutlines::descriptorOf(const JavaType& type) {
  if (type.isVoid()) return "V";
  if (type.isPrimitive()) return {"ZBSCIJFD"[index(type.representation)]};
  return type.isArray() ? "[" + descriptorOf(type.element()) : "L" + nameOf(world_.classOf(type)) + ";";
}

std::string SourceOutlines::descriptorOf(Method* method) {
  std::string descriptor = "(";
  for (const JavaType& type : world_.withSignature(method)->parameters) descriptor += descriptorOf(type);
  return descriptor + ")" + descriptorOf(method->result);
}

Method* SourceOutlines::methodOf(const subject::Member& member) {
  Class* owner = classOf(member.owner);
  if (member.name == "<init>") return plainConstructor(world_, owner);
  const auto [first, last] = owner->methods.equal_range(member.name);
  const auto found = std::find_if(first, last, [&](const auto& entry) {
    const ast::Method* syntax = entry.second->syntax;
    return syntax != nullptr &&
           (isActor(*syntax) ? descriptorOf(entry.second) : plainDescriptorOf(*syntax)) == member.descriptor;
  });
  ensure(found != last, "a test calls only methods of its outline");
  return world_.withSignature(found->second);
}

const subject::ClassOutline* SourceOutlines::find(const std::string& name) {
  if (const auto known = outlines_.find(name); known != outlines_.end()) return &known->second;
  const auto declared = classes_.find(name);
  if (declared == classes_.end()) return nullptr;
  subject::ClassOutline outline = outlineOf(declared->second);
  return &outlines_.emplace(name, std::move(outline)).first->second;
}

subject::ClassOutline SourceOutlines::outlineOf(Class* declared) {
  subject::ClassOutline outline{{nameOf(declared)}};
  if (declared->isLibrary && declared->package != subject::kResultPackage) return outline;
  if (depth_ != Depth::Names) world_.link(declared);
  if (depth_ == Depth::Members) world_.complete(declared);
  const ast::Class& syntax = *declared->syntax;
  outline.access = accessOf(syntax.modifiers);
  if (declared->is(ast::Class::Kind::Interface))
    outline.access |= classfile::kInterface | classfile::kAbstract;
  if (declared->is(ast::Class::Kind::Enum)) outline.access |= classfile::kEnum;
  outline.annotations = convert(syntax.modifiers.annotations, declared);
  outline.span = declared->isTop() ? syntax.span : syntax.name.span;
  outline.origin = declared->unit->syntax.source->path;
  outline.dottedName = declared->isTop() ? std::string(subject::kWrapper) : dottedName(*declared);
  if (!declared->isTop() && !declared->parent->isTop()) outline.outer = nameOf(declared->parent);
  for (const ast::Class& member : syntax.classes)
    outline.members.push_back(nameOf(declared->nested.at(member.name.text)));
  if (depth_ != Depth::Names) {
    if (declared->superclass) outline.super = nameOf(declared->superclass->declared);
    for (const JavaType& type : declared->interfaces) outline.interfaces.push_back(nameOf(type.declared));
  }
  addMethods(declared, outline);
  for (const Field* field : depth_ == Depth::Members ? declared->fields : std::vector<Field*>{}) {
    const bool isPrimitive = field->representation != Type::Reference;
    outline.fields.push_back(
        {{field->name, field->isStatic ? std::uint16_t{classfile::kStatic} : std::uint16_t{0}},
         isPrimitive ? descriptorOf(JavaType::of(field->representation)) : "Ljava/lang/Object;"});
  }
  return outline;
}

void SourceOutlines::addMethods(Class* declared, subject::ClassOutline& outline) {
  const auto& methods = declared->syntax->methods;
  const auto isConstructor = [](const ast::Method& method) { return !method.result; };
  const bool isPlain = depth_ == Depth::Members
                           ? !declared->isTop() && plainConstructor(world_, declared) != nullptr
                           : std::ranges::none_of(methods, isConstructor) ||
                                 std::ranges::any_of(methods, [&](const ast::Method& method) {
                                   return isConstructor(method) && method.parameters.empty();
                                 });
  if (isPlain) outline.methods.push_back({{"<init>", 0, {}, outline.span}, "()V"});
  for (const ast::Method& syntax : methods) {
    if (isConstructor(syntax)) continue;
    subject::MemberOutline& method = outline.methods.emplace_back(
        subject::MemberOutline{{syntax.name.text, accessOf(syntax.modifiers),
                                convert(syntax.modifiers.annotations, declared), syntax.span},
                               plainDescriptorOf(syntax)});
    if (declared->isTop()) method.access |= classfile::kStatic;
    if (depth_ != Depth::Members) continue;
    for (const auto& [name, symbol] : declared->methods) {
      if (symbol->syntax != &syntax) continue;
      method.span = symbol->span;
      if (isActor(syntax)) method.descriptor = descriptorOf(symbol);
    }
  }
}

std::vector<subject::Annotation> SourceOutlines::convert(const std::vector<ast::Annotation>& given,
                                                         Class* owner) {
  std::vector<subject::Annotation> all;
  for (const ast::Annotation& syntax : given) {
    subject::Annotation& made = all.emplace_back(
        subject::Annotation{std::string(subject::kUnknownPackage) + syntax.name, {}, syntax.span});
    if (depth_ != Depth::Members ||
        (!syntax.name.starts_with("JCStress") && !syntax.name.starts_with("Outcome")))
      continue;
    for (const ast::Annotation::Argument& argument : syntax.arguments) {
      made.elements.push_back({argument.name, {}, convert(argument.nested, owner)});
      for (const ast::Expression& value : argument.values)
        made.elements.back().values.push_back(valueOf(value, argument.name, owner));
    }
  }
  return all;
}

subject::Constant SourceOutlines::valueOf(const ast::Expression& value, std::string_view element,
                                          Class* owner) {
  if (value.kind == ast::Expression::Kind::ClassLiteral)
    return {subject::Constant::Kind::Class, descriptorOf(world_.resolve(*value.type, owner->scope))};
  if (element != "id" && element != "desc") return {subject::Constant::Kind::Enum, "", 0, value.word.text};
  const Node& text = (*world_.wrap(value, owner, true, {}, std::nullopt)->body)[0];
  if (text.kind != Node::Kind::String) throw InputError(value.span, "a constant string is expected here");
  return subject::stringConstant(text.text);
}

}  // namespace jmm::frontend
