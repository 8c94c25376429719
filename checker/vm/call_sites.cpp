#include "checker/vm/call_sites.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/vm/class_writer.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

constexpr std::string_view kBuilder = "java/lang/StringBuilder";
constexpr std::string_view kLinkage = "jmmcheck/vm/Linkage";
constexpr std::string_view kEntry = "$site";

enum HandleKind : std::uint8_t {
  kInvokeVirtual = 5,
  kInvokeStatic,
  kInvokeSpecial,
  kNewInvokeSpecial,
  kInvokeInterface
};

class SiteWriter {
 public:
  SiteWriter(Class& from, std::size_t index)
      : file_(*from.file),
        site_(file_.reference(index)),
        parameters_(parametersOf(site_.descriptor)),
        name_(fmt::format("{}$$Lambda${}", from.name, index)),
        bootstrap_(bootstrapOf(index)) {}

  ClassFilePtr write() {
    const Reference method = handleAt(bootstrap_.method);
    if (method.owner == "java/lang/invoke/LambdaMetafactory") return lambda();
    ClassWriter out(name_);
    out.begin(kEntry, site_.descriptor, kStatic);
    if (method.owner == "java/lang/invoke/StringConcatFactory") {
      concatenation(out);
    } else if (method.owner == "java/lang/runtime/ObjectMethods") {
      recordMethod(out);
    } else if (method.owner == "java/lang/runtime/SwitchBootstraps") {
      patternSwitch(out, method.name == "enumSwitch");
    } else {
      throw Unsupported{fmt::format("invokedynamic through {}.{}", binaryName(method.owner), method.name)};
    }
    out.end();
    return out.finish();
  }

 private:
  [[nodiscard]] Bootstrap bootstrapOf(std::size_t index) const {
    const std::vector<Bootstrap> all = file_.bootstraps();
    if (file_.constant(index).first >= all.size()) file_.reject("a call site has no bootstrap method");
    return all[file_.constant(index).first];
  }
  [[nodiscard]] std::uint16_t argument(const Bootstrap& of, std::size_t place) const {
    if (place >= of.arguments.size()) file_.reject("a bootstrap method lacks an argument");
    return of.arguments[place];
  }
  [[nodiscard]] std::uint16_t argument(std::size_t place) const { return argument(bootstrap_, place); }
  [[nodiscard]] Reference handleAt(std::size_t index) const {
    const Reference member = file_.reference(file_.constant(index, Tag::MethodHandle).second);
    if (member.owner.empty()) file_.reject("a method handle names no member");
    return member;
  }
  [[nodiscard]] std::string_view textAt(std::size_t index, Tag tag) const {
    const std::string_view text = file_.utf8(file_.constant(index, tag).first);
    if (tag == Tag::MethodType && !isMethodDescriptor(text)) file_.reject("a method type is malformed");
    return text;
  }
  void expectParameters(std::size_t count) const {
    if (parameters_.size() < count) file_.reject("a call site has too few parameters");
  }

  ClassFilePtr lambda() {
    constexpr Slot kSerializable = 1, kMarkers = 2, kBridges = 4;
    std::vector<std::string_view> interfaces{classOf(resultOf(site_.descriptor))};
    std::vector<std::string_view> forms{textAt(argument(0), Tag::MethodType)};
    std::size_t next = 3;
    const auto number = [&] { return file_.constant(argument(next++), Tag::Integer).bits; };
    const Slot flags = bootstrap_.arguments.size() > next ? number() : 0;
    if ((flags & kSerializable) != 0) interfaces.emplace_back("java/io/Serializable");
    for (Slot left = (flags & kMarkers) != 0 ? number() : 0; left > 0; --left) {
      interfaces.push_back(file_.className(argument(next++)));
    }
    for (Slot left = (flags & kBridges) != 0 ? number() : 0; left > 0; --left) {
      forms.push_back(textAt(argument(next++), Tag::MethodType));
    }

    ClassWriter out(name_, "java/lang/Object", interfaces);
    const std::string constructor = fmt::format("({})V", fmt::join(parameters_, ""));
    out.begin(kEntry, site_.descriptor, kStatic);
    out.emit(Op::New, name_);
    out.emit(Op::Dup);
    for (int i = 0; i < std::ssize(parameters_); ++i) out.load(i);
    out.emit(Op::InvokeSpecial, {name_, "<init>", constructor});
    out.end();
    out.begin("<init>", constructor, kPrivate);
    for (int i = 0; i < std::ssize(parameters_); ++i) {
      out.addField(captured(i), parameters_[i], kPrivate | kFinal);
      out.load(-1);
      out.load(i);
      out.emit(Op::PutField, {name_, captured(i), parameters_[i]});
    }
    out.end();
    for (const std::string_view form : forms) forward(out, form);
    if ((flags & kSerializable) != 0) {
      out.begin("writeReplace", "()Ljava/lang/Object;", kPublic);
      out.emit(Op::InvokeStatic, {kLinkage, "serialise", "()Ljava/lang/Object;"});
      out.end();
    }
    return out.finish();
  }

  static std::string captured(int index) { return fmt::format("arg${}", index + 1); }

  /// The interface's method, in one of its erased forms.
  void forward(ClassWriter& out, std::string_view form) {
    const auto kind = file_.constant(argument(1), Tag::MethodHandle).first;
    const Reference target = handleAt(argument(1));
    if (kind < kInvokeVirtual || kind > kInvokeInterface || !target.descriptor.starts_with('(')) {
      file_.reject("a lambda's body is no method");
    }
    const std::string owner =
        target.owner[0] == '[' ? std::string(target.owner) : fmt::format("L{};", target.owner);
    std::vector<std::string_view> wanted = parametersOf(target.descriptor);
    if (kind != kInvokeStatic && kind != kNewInvokeSpecial) wanted.insert(wanted.begin(), owner);
    const auto given = parametersOf(form);
    const auto declared = parametersOf(textAt(argument(2), Tag::MethodType));
    if (given.size() != declared.size() || parameters_.size() + given.size() != wanted.size()) {
      file_.reject("a lambda does not fit its body");
    }
    out.begin(site_.name, form, kPublic);
    if (kind == kNewInvokeSpecial) {
      out.emit(Op::New, target.owner);
      out.emit(Op::Dup);
    }
    for (int i = 0; i < std::ssize(parameters_); ++i) {
      out.load(-1);
      out.emit(Op::GetField, {name_, captured(i), parameters_[i]});
    }
    for (int i = 0; i < std::ssize(given); ++i) {
      out.load(i);
      out.convert(given[i], declared[i]);
      out.convert(declared[i], wanted[parameters_.size() + i]);
    }
    const bool isVirtual = kind == kInvokeVirtual || kind == kInvokeInterface;
    out.emit(isVirtual               ? Op::InvokeVirtual
             : kind == kInvokeStatic ? Op::InvokeStatic
                                     : Op::InvokeSpecial,
             target);
    out.convert(kind == kNewInvokeSpecial ? std::string_view(owner) : resultOf(target.descriptor),
                resultOf(form));
    out.end();
  }

  static void append(ClassWriter& out, std::string_view type) {
    const std::string_view as = isReference(type[0]) ? kObject : type == "B" || type == "S" ? "I" : type;
    out.emit(Op::InvokeVirtual, {kBuilder, "append", fmt::format("({})L{};", as, kBuilder)});
  }
  static void appendText(ClassWriter& out, std::string_view text) {
    if (text.empty()) return;
    out.pushString(text);
    append(out, kObject);
  }
  static void newBuilder(ClassWriter& out) {
    out.emit(Op::New, kBuilder);
    out.emit(Op::Dup);
    out.emit(Op::InvokeSpecial, {kBuilder, "<init>", "()V"});
  }
  static void buildString(ClassWriter& out) {
    out.emit(Op::InvokeVirtual, {kBuilder, "toString", "()Ljava/lang/String;"});
  }

  // In a recipe, \1 stands for the next parameter and \2 for the next constant.
  void concatenation(ClassWriter& out) {
    const std::string plain(parameters_.size(), '\1');
    std::string_view recipe = bootstrap_.arguments.empty() ? plain : textAt(argument(0), Tag::String);
    newBuilder(out);
    for (int parameter = 0, constant = 1; !recipe.empty();) {
      const std::size_t run = std::min(recipe.find_first_of("\1\2"), recipe.size());
      appendText(out, recipe.substr(0, run));
      if (run == 0 && recipe[0] == '\2') appendText(out, textAt(argument(constant++), Tag::String));
      if (run == 0 && recipe[0] == '\1') {
        expectParameters(parameter + 1);
        out.load(parameter);
        append(out, parameters_[parameter++]);
      }
      recipe.remove_prefix(std::max<std::size_t>(run, 1));
    }
    buildString(out);
  }

  void recordMethod(ClassWriter& out) {
    const std::string_view record = file_.className(argument(0));
    std::vector<Reference> fields;
    for (std::size_t i = 2; i < bootstrap_.arguments.size(); ++i) {
      if (!isFieldDescriptor(fields.emplace_back(handleAt(argument(i))).descriptor))
        file_.reject("a record's component is no field");
    }
    const auto pushComponents = [&](int parameter) {
      out.pushArray(fields.size(), [&](std::size_t i) {
        out.load(parameter);
        if (parameter == 1) {
          out.load(0);
          out.emit(Op::InvokeStatic, {kLinkage, "ifAlike", fmt::format("({0}{0}){0}", kObject)});
        }
        out.emit(Op::GetField, fields[i]);
        out.convert(fields[i].descriptor, kObject);
      });
    };
    expectParameters(site_.name == "equals" ? 2 : 1);
    if (site_.name == "equals") {
      out.load(0);
      out.load(1);
      pushComponents(0);
      pushComponents(1);
      out.emit(Op::InvokeStatic, {kLinkage, "areEqual", fmt::format("({0}{0}[{0}[{0})Z", kObject)});
    } else if (site_.name == "hashCode") {
      pushComponents(0);
      out.emit(Op::InvokeStatic, {kLinkage, "hash", fmt::format("([{})I", kObject)});
    } else {
      std::string_view simple = record.substr(record.rfind('/') + 1);
      for (const InnerClass& entry : file_.innerClasses())
        simple = entry.inner == record ? entry.simpleName : simple;
      newBuilder(out);
      appendText(out, fmt::format("{}[", simple));
      for (const Reference& field : fields) {
        appendText(out, fmt::format("{}{}=", &field == fields.data() ? "" : ", ", field.name));
        out.load(0);
        out.emit(Op::GetField, field);
        append(out, field.descriptor);
      }
      appendText(out, "]");
      buildString(out);
    }
  }

  /// A label is a class, a number, or a string; an enum constant is its class's name and its own in an array.
  void pushLabel(ClassWriter& out, std::uint16_t index, bool namesConstants) {
    const Constant& label = file_.constant(index);
    if (label.tag == Tag::Integer) {
      out.pushInt(static_cast<std::int32_t>(label.bits));
      out.convert("I", kObject);
    } else if (label.tag == Tag::Class) {
      out.pushString(file_.className(index));
      out.emit(Op::InvokeStatic, {kLinkage, "named", "(Ljava/lang/String;)Ljava/lang/Class;"});
    } else if (label.tag == Tag::String && !namesConstants) {
      out.pushString(textAt(index, Tag::String));
    } else if (label.tag == Tag::String) {
      out.pushArray(2, [&](std::size_t i) {
        out.pushString(i == 0 ? binaryName(classOf(parameters_[0]))
                              : std::string(textAt(index, Tag::String)));
      });
    } else if (label.tag == Tag::Dynamic &&
               file_.reference(index).descriptor == "Ljava/lang/Enum$EnumDesc;") {
      const Bootstrap constant = bootstrapOf(index);
      const Bootstrap type = bootstrapOf(argument(constant, 1));
      out.pushArray(2, [&](std::size_t i) {
        out.pushString(textAt(i == 0 ? argument(type, 1) : argument(constant, 2), Tag::String));
      });
    } else {
      throw Unsupported{"a switch on primitive patterns"};
    }
  }

  void patternSwitch(ClassWriter& out, bool namesConstants) {
    expectParameters(2);
    out.load(0);
    out.convert(parameters_[0], kObject);
    out.load(1);
    out.pushArray(bootstrap_.arguments.size(),
                  [&](std::size_t i) { pushLabel(out, argument(i), namesConstants); });
    out.emit(Op::InvokeStatic, {kLinkage, "firstMatch", fmt::format("({0}I[{0})I", kObject)});
  }

  const ClassFile& file_;
  Reference site_;
  std::vector<std::string_view> parameters_;
  std::string name_;
  Bootstrap bootstrap_;
};

}  // namespace

Method& linkCallSite(Classes& classes, Class& from, std::size_t index) {
  Class& made = classes.define(SiteWriter(from, index).write(), from.origin, true);
  Method* entry = made.declared(kEntry, from.file->reference(index).descriptor);
  if (entry == nullptr || !entry->is(kStatic)) from.file->reject("a class has the name of a call site");
  return *entry;
}

}  // namespace jmm::vm
