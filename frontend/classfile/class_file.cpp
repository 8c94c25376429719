#include "frontend/classfile/class_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/result/errors.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::classfile {

/// Big-endian numbers from a range that it never leaves.
class ClassFile::Reader {
 public:
  Reader(const ClassFile& file, std::string_view data) : file_(file), rest_(data) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) file_.reject("it ends too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  std::uint8_t u1() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u2() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u4() { return static_cast<std::uint32_t>(number(4)); }
  std::uint64_t number(std::size_t width) {
    std::uint64_t value = 0;
    for (const char byte : take(width)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  }
  /// A count, then that many results of `one`.
  template <class Read>
  auto list(Read one) {
    std::vector<decltype(one())> items;
    const std::size_t count = u2();
    items.reserve(std::min(count, rest_.size()));
    for (std::size_t i = 0; i < count; ++i) items.push_back(one());
    return items;
  }
  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

 private:
  const ClassFile& file_;
  std::string_view rest_;
};

Bytes Bytes::of(std::string text) {
  auto owner = std::make_shared<const std::string>(std::move(text));
  return {*owner, owner};
}

const ElementValue* Annotation::find(std::string_view name) const {
  for (const auto& [key, value] : elements) {
    if (key == name) return &value;
  }
  return nullptr;
}

std::optional<std::string_view> findAttribute(std::span<const Attribute> attributes, std::string_view name) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name) return attribute.data;
  }
  return std::nullopt;
}

ClassFile::ClassFile(Bytes bytes, std::string where) : origin(std::move(where)), bytes_(std::move(bytes)) {
  if (!bytes_.data.starts_with("\xCA\xFE\xBA\xBE")) throw InputError(origin, "this is not a class file");
  Reader in(*this, bytes_.data.substr(4));
  in.u2();
  version = in.u2();
  readPool(in);
  access = in.u2();
  name = className(in.u2());
  if (const std::uint16_t parent = in.u2(); parent != 0) super = className(parent);
  interfaces = in.list([&] { return className(in.u2()); });
  fields = readMembers(in, true);
  methods = readMembers(in, true);
  attributes = readAttributes(in);
  if (!in.atEnd()) reject("bytes follow its end");
  for (const Member& field : fields) {
    if (!isFieldDescriptor(field.descriptor)) reject("a field has no type");
  }
  for (const Member& method : methods) {
    if (!isMethodDescriptor(method.descriptor)) reject("a method has no type");
  }
}

void ClassFile::reject(std::string_view why) const {
  throw InputError(origin, fmt::format("the class file is damaged: {}", why));
}

void ClassFile::readPool(Reader& in) {
  pool_.resize(in.u2());
  for (std::size_t i = 1; i < pool_.size(); ++i) {
    Constant& entry = pool_[i];
    entry.tag = static_cast<Tag>(in.u1());
    switch (entry.tag) {
      case Tag::Utf8: entry.text = in.take(in.u2()); break;
      case Tag::Integer:
      case Tag::Float: entry.bits = static_cast<std::int32_t>(in.u4()); break;
      case Tag::Long:
      case Tag::Double:
        entry.bits = static_cast<std::int64_t>(in.number(8));
        ++i;
        break;
      case Tag::Class:
      case Tag::String:
      case Tag::MethodType:
      case Tag::Module:
      case Tag::Package: entry.first = in.u2(); break;
      case Tag::MethodHandle:
        entry.first = in.u1();
        entry.second = in.u2();
        break;
      case Tag::Field:
      case Tag::Method:
      case Tag::InterfaceMethod:
      case Tag::NameAndType:
      case Tag::Dynamic:
      case Tag::InvokeDynamic:
        entry.first = in.u2();
        entry.second = in.u2();
        break;
      default: reject(fmt::format("constant {} is of no known kind", i));
    }
  }
}

std::vector<Attribute> ClassFile::readAttributes(Reader& in) const {
  return in.list([&] { return Attribute{utf8(in.u2()), in.take(in.u4())}; });
}

std::vector<Member> ClassFile::readMembers(Reader& in, bool haveAccess) const {
  return in.list([&] {
    return Member{haveAccess ? in.u2() : std::uint16_t{0}, utf8(in.u2()), utf8(in.u2()), readAttributes(in)};
  });
}

const Constant& ClassFile::constant(std::size_t index) const {
  if (index >= pool_.size() || pool_[index].tag == Tag::None)
    reject(fmt::format("it has no constant {}", index));
  return pool_[index];
}

const Constant& ClassFile::constant(std::size_t index, Tag expected) const {
  const Constant& entry = constant(index);
  if (entry.tag != expected) reject(fmt::format("constant {} is of the wrong kind", index));
  return entry;
}

std::string_view ClassFile::className(std::size_t index) const {
  const std::string_view text = utf8(constant(index, Tag::Class).first);
  if (text.empty() || (text[0] == '[' && !isFieldDescriptor(text))) reject("a class has no name");
  return text;
}

Reference ClassFile::reference(std::size_t index) const {
  const Constant& entry = constant(index);
  const bool isSite = entry.tag == Tag::Dynamic || entry.tag == Tag::InvokeDynamic;
  const bool isField = entry.tag == Tag::Dynamic || entry.tag == Tag::Field;
  if (!isSite && !isField && entry.tag != Tag::Method && entry.tag != Tag::InterfaceMethod) {
    reject(fmt::format("constant {} names no member", index));
  }
  const Constant& member = constant(entry.second, Tag::NameAndType);
  const std::string_view descriptor = utf8(member.second);
  if (!(isField ? isFieldDescriptor(descriptor) : isMethodDescriptor(descriptor))) {
    reject(fmt::format("constant {} has no type", index));
  }
  return {isSite ? std::string_view() : className(entry.first), utf8(member.first), descriptor};
}

std::optional<Code> ClassFile::code(const Member& method) const {
  const auto data = findAttribute(method.attributes, "Code");
  if (!data) return std::nullopt;
  Reader in(*this, *data);
  Code result{in.u2(), in.u2(), in.take(in.u4())};
  if (result.bytecode.empty() || result.bytecode.size() > 0xFFFF)
    reject("a method's code has a wrong length");
  result.handlers = in.list([&] { return Handler{in.u2(), in.u2(), in.u2(), in.u2()}; });
  for (const Attribute& attribute : readAttributes(in)) {
    Reader table(*this, attribute.data);
    if (attribute.name == "LineNumberTable") {
      for (auto left = table.u2(); left > 0; --left) result.lines.push_back({table.u2(), table.u2()});
    } else if (attribute.name == "LocalVariableTable") {
      for (auto left = table.u2(); left > 0; --left) {
        LocalVariable local{table.u2(), table.u2(), 0, utf8(table.u2()), utf8(table.u2())};
        local.slot = table.u2();
        result.locals.push_back(local);
      }
    }
  }
  std::ranges::stable_sort(result.lines, {}, &LineStart::offset);
  return result;
}

Annotation ClassFile::readAnnotation(Reader& in, int depth) const {
  return {utf8(in.u2()), in.list([&] {
            const std::string_view key = utf8(in.u2());
            return std::pair(key, readElement(in, depth + 1));
          })};
}

ElementValue ClassFile::readElement(Reader& in, int depth) const {
  if (depth > kMaxNesting) reject("its annotations are nested too deeply");
  ElementValue value{static_cast<char>(in.u1())};
  if (value.tag == 'e') value.type = utf8(in.u2());
  if (value.tag == 's' || value.tag == 'e' || value.tag == 'c') {
    value.text = utf8(in.u2());
  } else if (value.tag == '@') {
    value.annotation = std::make_shared<const Annotation>(readAnnotation(in, depth));
  } else if (value.tag == '[') {
    value.elements = in.list([&] { return readElement(in, depth + 1); });
  } else {
    value.bits = constant(in.u2()).bits;
  }
  return value;
}

std::vector<Annotation> ClassFile::annotations(std::span<const Attribute> of) const {
  std::vector<Annotation> all;
  for (const Attribute& attribute : of) {
    if (attribute.name != "RuntimeVisibleAnnotations" && attribute.name != "RuntimeInvisibleAnnotations")
      continue;
    Reader in(*this, attribute.data);
    for (auto left = in.u2(); left > 0; --left) all.push_back(readAnnotation(in, 0));
  }
  return all;
}

std::uint16_t ClassFile::indexIn(std::span<const Attribute> of, std::string_view attribute) const {
  const auto data = findAttribute(of, attribute);
  return data ? Reader(*this, *data).u2() : 0;
}

std::string_view ClassFile::textIn(std::span<const Attribute> of, std::string_view attribute) const {
  const std::uint16_t index = indexIn(of, attribute);
  return index == 0 ? std::string_view() : utf8(index);
}

std::vector<std::string_view> ClassFile::classesIn(std::span<const Attribute> of,
                                                   std::string_view attribute) const {
  const auto data = findAttribute(of, attribute);
  if (!data) return {};
  Reader in(*this, *data);
  return in.list([&] { return className(in.u2()); });
}

std::vector<InnerClass> ClassFile::innerClasses() const {
  const auto data = findAttribute(attributes, "InnerClasses");
  if (!data) return {};
  Reader in(*this, *data);
  return in.list([&] {
    InnerClass entry{className(in.u2())};
    if (const auto outer = in.u2(); outer != 0) entry.outer = className(outer);
    if (const auto simple = in.u2(); simple != 0) entry.simpleName = utf8(simple);
    entry.access = in.u2();
    return entry;
  });
}

std::optional<Reference> ClassFile::enclosingMethod() const {
  const auto data = findAttribute(attributes, "EnclosingMethod");
  if (!data) return std::nullopt;
  Reader in(*this, *data);
  Reference result{className(in.u2())};
  if (const auto index = in.u2(); index != 0) {
    const Constant& method = constant(index, Tag::NameAndType);
    result.name = utf8(method.first);
    result.descriptor = utf8(method.second);
  }
  return result;
}

std::vector<Bootstrap> ClassFile::bootstraps() const {
  const auto data = findAttribute(attributes, "BootstrapMethods");
  if (!data) return {};
  Reader in(*this, *data);
  return in.list([&] { return Bootstrap{in.u2(), in.list([&] { return in.u2(); })}; });
}

std::optional<std::vector<Member>> ClassFile::recordComponents() const {
  const auto data = findAttribute(attributes, "Record");
  if (!data) return std::nullopt;
  Reader in(*this, *data);
  return readMembers(in, false);
}

std::optional<std::vector<Member>> ClassFile::parameters(const Member& method) const {
  const auto data = findAttribute(method.attributes, "MethodParameters");
  if (!data) return std::nullopt;
  Reader in(*this, *data);
  std::vector<Member> all(in.u1());
  for (Member& parameter : all) {
    if (const auto index = in.u2(); index != 0) parameter.name = utf8(index);
    parameter.access = in.u2();
  }
  return all;
}

}  // namespace jmm::classfile
