#include "frontend/subject/class_outlines.hpp"

#include <algorithm>

#include "frontend/classfile/names.hpp"

namespace jmm::subject {
namespace {

using classfile::ClassFile;

Annotation convert(const classfile::Annotation& given, const Span& span);

void addValue(Annotation::Element& element, const classfile::ElementValue& value, const Span& span) {
  const std::string text = classfile::toUtf8(classfile::toUtf16(value.text));
  switch (value.tag) {
    case '[':
      for (const classfile::ElementValue& each : value.elements) addValue(element, each, span);
      break;
    case '@': element.nested.push_back(convert(*value.annotation, span)); break;
    case 's': element.values.push_back({Constant::Kind::String, "Ljava/lang/String;", 0, text}); break;
    case 'e': element.values.push_back({Constant::Kind::Enum, std::string(value.type), 0, text}); break;
    case 'c': element.values.push_back({Constant::Kind::Class, std::string(value.text)}); break;
    default: element.values.push_back({Constant::Kind::Primitive, {value.tag}, value.bits});
  }
}

Annotation convert(const classfile::Annotation& given, const Span& span) {
  Annotation result{
      classfile::isFieldDescriptor(given.type) ? std::string(classfile::classOf(given.type)) : "", {}, span};
  for (const auto& [name, value] : given.elements)
    addValue(result.elements.emplace_back(Annotation::Element{std::string(name)}), value, span);
  return result;
}

std::vector<Annotation> annotationsOf(const ClassFile& file, std::span<const classfile::Attribute> attributes,
                                      const Span& span) {
  std::vector<Annotation> all;
  for (const classfile::Annotation& given : file.annotations(attributes)) all.push_back(convert(given, span));
  return all;
}

MemberOutline outlineOf(const ClassFile& file, const classfile::Member& member, const Span& span) {
  return {{std::string(member.name), member.access, annotationsOf(file, member.attributes, span), span},
          std::string(member.descriptor),
          std::string(file.textIn(member.attributes, "Signature")),
          classfile::findAttribute(member.attributes, "RuntimeVisibleParameterAnnotations").has_value()};
}

/// Takes the class's own name, flags and outer class from its InnerClasses attribute.
void addNesting(const ClassFile& file, ClassOutline& outline) {
  const std::vector<classfile::InnerClass> nested = file.innerClasses();
  for (const classfile::InnerClass& entry : nested) {
    if (entry.outer == file.name) outline.members.emplace_back(entry.inner);
  }
  std::string_view name = file.name;
  std::string inner;
  for (std::size_t depth = 0; depth < nested.size(); ++depth) {
    const auto entry = std::ranges::find(nested, name, &classfile::InnerClass::inner);
    if (entry == nested.end()) break;
    if (entry->outer.empty()) return;
    if (depth == 0) outline.access = entry->access;
    // The classes of a .mj file are members of its wrapper in all but name.
    if (!name.starts_with(entry->outer)) break;
    if (depth == 0) outline.outer = entry->outer;
    inner.insert(0, "." + std::string(entry->simpleName));
    name = entry->outer;
  }
  outline.dottedName = std::string(name.substr(name.rfind('/') + 1)) + inner;
}

ClassOutline outlineOf(const ClassFile& file, const SourceFile* source) {
  ClassOutline outline{{std::string(file.name), file.access}};
  outline.origin = source != nullptr ? source->path : file.origin;
  outline.super = file.super;
  outline.interfaces = {file.interfaces.begin(), file.interfaces.end()};
  outline.signature = file.textIn(file.attributes, "Signature");
  addNesting(file, outline);
  for (const classfile::Member& method : file.methods) {
    const auto code = source != nullptr ? file.code(method) : std::nullopt;
    const Span span = code && !code->lines.empty() ? spanOfLine(source, code->lines[0].line) : Span{};
    outline.methods.push_back(outlineOf(file, method, span));
    if (outline.span.file == nullptr || (span.file != nullptr && span.line < outline.span.line))
      outline.span = span;
  }
  for (const classfile::Member& field : file.fields)
    outline.fields.push_back(outlineOf(file, field, outline.span));
  outline.annotations = annotationsOf(file, file.attributes, outline.span);
  return outline;
}

}  // namespace

const ClassOutline* ClassOutlines::find(const std::string& name) {
  auto known = read_.find(name);
  if (known == read_.end()) {
    const classfile::ClassFilePtr file = classes_.find(name).file;
    std::optional<ClassOutline> outline;
    if (file) outline = outlineOf(*file, sources_->find(*file).get());
    known = read_.emplace(name, std::move(outline)).first;
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace jmm::subject
