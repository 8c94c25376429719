#include "checker/vm/classes.hpp"

#include <fmt/format.h>

#include "checker/vm/support.hpp"
#include "core/result/errors.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

/// Whether a method that is neither private nor static can override `other` (JVMS 5.4.5).
bool overrides(const Method& method, const Method& other) {
  if (other.is(kPublic) || other.is(kProtected) || method.holder->isHidden) return true;
  if (packageOf(method.holder->name) == packageOf(other.holder->name)) return true;
  for (Class* between = method.holder->super; between != nullptr && between != other.holder;
       between = between->super) {
    const Method* link = between->declared(other.name, other.descriptor);
    if (link != nullptr && !link->is(kPrivate) && overrides(method, *link) && overrides(*link, other))
      return true;
  }
  return false;
}

/// The methods of superinterfaces that no other one's interface extends.
std::vector<Method*> mostSpecific(Class& from, std::string_view name, std::string_view descriptor) {
  std::vector<Method*> found;
  for (Class* interface : from.allInterfaces) {
    Method* method = interface->declared(name, descriptor);
    if (method == nullptr || method->is(kPrivate) || method->is(kStatic)) continue;
    std::erase_if(found, [&](const Method* other) { return interface->isA(*other->holder); });
    found.push_back(method);
  }
  return found;
}

bool needsInitialising(Class& type) {
  const auto pending = [](const Class* other) { return other != nullptr && !other->isReady; };
  return type.declared("<clinit>") != nullptr || pending(type.super) ||
         (!type.is(kInterface) && std::ranges::any_of(type.allInterfaces, pending));
}

}  // namespace

std::string Method::describe() const { return fmt::format("{}.{}", binaryName(holder->name), name); }

bool Class::isA(const Class& other) const {
  if (extends(other)) return true;
  if (other.is(kInterface)) return std::ranges::find(allInterfaces, &other) != allInterfaces.end();
  return isReference(elementType) && isReference(other.elementType) && element->isA(*other.element);
}

std::string Class::descriptor() const {
  return primitive != 0 ? std::string(1, primitive) : elementType != 0 ? name : fmt::format("L{};", name);
}

Method* Class::declared(std::string_view method, std::string_view type) {
  for (Method& one : methods) {
    if (one.name == method && (type.empty() || one.descriptor == type)) return &one;
  }
  return nullptr;
}

Field* Class::findField(std::string_view field, std::string_view type) {
  const auto among = [&](Class& holder) -> Field* {
    for (Field& one : holder.fields) {
      if (one.name == field && (type.empty() || one.descriptor == type)) return &one;
    }
    return nullptr;
  };
  if (Field* own = among(*this)) return own;
  for (auto at = allInterfaces.rbegin(); at != allInterfaces.rend(); ++at) {
    Field* inherited = among(**at);
    const auto direct = [&](const Class* one) { return one->isA(**at); };
    if (inherited != nullptr && std::ranges::any_of(interfaces, direct)) return inherited;
  }
  return super != nullptr ? super->findField(field, type) : nullptr;
}

Method* Class::findMethod(std::string_view method, std::string_view type) {
  for (Class* at = this; at != nullptr; at = at->super) {
    if (Method* found = at->declared(method, type)) return found;
  }
  const std::vector<Method*> inherited = mostSpecific(*this, method, type);
  const auto concrete =
      std::ranges::find_if(inherited, [](const Method* one) { return !one->is(kAbstract); });
  return concrete != inherited.end() ? *concrete : inherited.empty() ? nullptr : inherited[0];
}

Method& Class::select(Method& resolved) {
  if (const auto known = selected.find(&resolved); known != selected.end()) return *known->second;
  // The machine's own classes stand in for interfaces of the JDK that javac does not let them name.
  if (!isA(*resolved.holder) && !(isHidden && resolved.holder->is(kInterface))) {
    throw JavaError{"java/lang/IncompatibleClassChangeError",
                    fmt::format("{} has no method {}", binaryName(name), resolved.describe())};
  }
  Method* found = resolved.is(kPrivate) || resolved.is(kFinal) ? &resolved : nullptr;
  for (Class* at = this; found == nullptr && at != nullptr; at = at->super) {
    Method* own = at->declared(resolved.name, resolved.descriptor);
    if (own != nullptr && !own->is(kStatic) && !own->is(kPrivate) && overrides(*own, resolved)) found = own;
  }
  if (found == nullptr) {
    std::vector<Method*> defaults = mostSpecific(*this, resolved.name, resolved.descriptor);
    std::erase_if(defaults, [](const Method* one) { return one->is(kAbstract); });
    found = defaults.size() == 1 ? defaults[0] : nullptr;
  }
  if (found == nullptr || found->is(kAbstract)) {
    if (isHidden) throw Unsupported{resolved.describe()};
    throw JavaError{"java/lang/AbstractMethodError", resolved.describe()};
  }
  return *(selected[&resolved] = found);
}

Class* Classes::find(std::string_view name) {
  if (const auto known = named_.find(name); known != named_.end()) return known->second;
  if (name.starts_with('[')) {
    if (!isFieldDescriptor(name)) return nullptr;
    Class* element = isReference(name[1]) ? find(classOf(name.substr(1))) : &primitive(name[1]);
    return element != nullptr ? &arrayOf(*element) : nullptr;
  }
  if (isOwnName(name)) {
    const ClassFilePtr own = supportClass(name);
    return own ? link(own, Origin::Jdk, true) : nullptr;
  }
  const FoundClass found = path_.find(name);
  return found.file ? link(found.file, found.origin, false) : nullptr;
}

Class& Classes::load(std::string_view name) {
  Class* found = find(name);
  if (found == nullptr) throw JavaError{"java/lang/NoClassDefFoundError", std::string(name)};
  return *found;
}

Class& Classes::ofDescriptor(std::string_view descriptor) {
  return isReference(descriptor[0]) ? load(classOf(descriptor)) : primitive(descriptor[0]);
}

Class& Classes::add(std::string name, Class* super) {
  Class& added = *table_.emplace_back(std::make_unique<Class>());
  added.id = static_cast<std::uint32_t>(table_.size() - 1);
  added.name = std::move(name);
  added.super = super;
  added.isReady = true;
  if (super != nullptr) {
    added.ancestors = super->ancestors;
    added.allInterfaces = super->allInterfaces;
    added.layout = super->layout;
    added.referenceOffsets = super->referenceOffsets;
    added.longOffsets = super->longOffsets;
  }
  added.depth = static_cast<std::uint32_t>(added.ancestors.size());
  added.ancestors.push_back(&added);
  return added;
}

Class& Classes::primitive(char type) {
  Class*& known = primitives_[type];
  if (known == nullptr) {
    known = &add(typeName(std::string(1, type)), nullptr);
    known->primitive = type;
    known->access = kPublic | kFinal | kAbstract;
  }
  return *known;
}

Class& Classes::arrayOf(Class& element) {
  if (element.array != nullptr) return *element.array;
  std::vector<Class*> interfaces{&load("java/lang/Cloneable"), &load("java/io/Serializable")};
  Class& array = add('[' + element.descriptor(), &load("java/lang/Object"));
  array.element = &element;
  array.elementType = array.name[1];
  array.origin = element.origin;
  array.access = (element.access & kPublic) | kFinal | kAbstract;
  array.allInterfaces = array.interfaces = std::move(interfaces);
  return *(named_[array.name] = element.array = &array);
}

Class& Classes::define(const ClassFilePtr& file, Origin origin, bool isHidden) {
  if (const auto known = named_.find(file->name); known != named_.end()) return *known->second;
  Class* defined = link(file, origin, isHidden);
  if (defined == nullptr) throw JavaError{"java/lang/NoClassDefFoundError", std::string(file->super)};
  return *defined;
}

Class& Classes::defineFor(const std::string& bytes) {
  if (const auto known = defined_.find(bytes); known != defined_.end()) {
    return *(named_[known->second->name] = known->second);
  }
  const auto file = std::make_shared<const ClassFile>(Bytes::of(bytes), "a class that the program defines");
  if (isOwnName(file->name) || file->name.starts_with('['))
    file->reject("its name is not one that a program may use");
  if (path_.find(file->name).file) throw Unsupported{"loading a class of the class path a second time"};
  named_.erase(file->name);
  return *(defined_[bytes] = &define(file, Origin::Library, false));
}

void Classes::addField(Class& shape, Field& field) {
  field.id = static_cast<std::uint32_t>(fields_.size());
  field.variable = field.id % (kVariables / 2);
  field.offset = static_cast<std::uint32_t>(kHeaderCells + shape.layout.size());
  fields_.push_back(&field);
  shape.layout.push_back(&field);
  if (isReference(field.type())) shape.referenceOffsets.push_back(field.offset);
  if (field.type() == 'J') shape.longOffsets.push_back(field.offset);
}

void Classes::number(Method& method) {
  method.id = static_cast<std::uint32_t>(methods_.size());
  method.result = resultOf(method.descriptor)[0];
  method.argumentSlots = (method.is(kStatic) ? 0 : 1) + slotsOfParameters(method.descriptor);
  methods_.push_back(&method);
}

Class& Classes::shape(std::string name, std::string_view types) {
  constexpr std::string_view kTypes = "LIJ";
  Class& made = add(std::move(name), nullptr);
  made.isHidden = true;
  made.fields.reserve(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    addField(made,
             made.fields.emplace_back(Field{&made, "", kTypes.substr(kTypes.find(types[i]), 1), kVolatile}));
  }
  return made;
}

Method& Classes::invent(Class& holder, std::string_view name, std::string_view descriptor, Native native) {
  Method& method = invented_.emplace_back(Method{&holder, name, descriptor, kPublic | kFinal | kNative});
  number(method);
  method.bound = true;
  method.native = native;
  return method;
}

Class* Classes::link(const ClassFilePtr& file, Origin origin, bool isHidden) {
  if (std::ranges::find(linking_, file->name) != linking_.end() || linking_.size() > kMaxNesting) {
    file->reject("its supertypes form a cycle, or are more than 200 deep");
  }
  if (file->super.empty() != (file->name == "java/lang/Object") || file->name.starts_with('[')) {
    file->reject("it has no superclass");
  }
  linking_.push_back(file->name);
  const std::shared_ptr<void> unwind(nullptr, [&](void*) { linking_.pop_back(); });
  Class* super = file->super.empty() ? nullptr : find(file->super);
  std::vector<Class*> interfaces;
  for (const std::string_view name : file->interfaces) interfaces.push_back(find(name));
  if ((super == nullptr && !file->super.empty()) || std::ranges::count(interfaces, nullptr) > 0)
    return nullptr;
  if ((super != nullptr && (super->is(kInterface) || super->is(kFinal) || super->depth > kMaxNesting)) ||
      ((file->access & kInterface) != 0 && (super == nullptr || super->depth > 0)) ||
      !std::ranges::all_of(interfaces, [](const Class* one) { return one->is(kInterface); })) {
    file->reject("it extends or implements a type that it cannot");
  }

  Class& type = add(std::string(file->name), super);
  type.file = file;
  type.origin = origin;
  type.access = file->access;
  type.isHidden = isHidden;
  const auto inherit = [&](Class* one) {
    if (std::ranges::count(type.allInterfaces, one) == 0) type.allInterfaces.push_back(one);
  };
  for (Class* interface : interfaces) {
    std::ranges::for_each(interface->allInterfaces, inherit);
    inherit(interface);
  }
  type.interfaces = std::move(interfaces);
  type.staticShape = &shape(type.name, "J");
  type.fields.reserve(file->fields.size());
  for (const Member& member : file->fields) {
    Field& field = type.fields.emplace_back(Field{&type, member.name, member.descriptor, member.access});
    field.member = &member;
    if (type.is(kInterface) && !field.is(kStatic)) file->reject("an interface has an instance field");
    addField(field.is(kStatic) ? *type.staticShape : type, field);
  }
  type.methods.reserve(file->methods.size());
  for (const Member& member : file->methods) {
    Method& method = type.methods.emplace_back(Method{&type, member.name, member.descriptor, member.access});
    method.member = &member;
    number(method);
  }
  type.isReady = !needsInitialising(type);
  return named_[type.name] = &type;
}

Field& Classes::field(std::string_view holder, std::string_view name) {
  Field* found = load(holder).findField(name);
  if (found == nullptr) throw Unsupported{fmt::format("a JDK without {}.{}", binaryName(holder), name)};
  return *found;
}

Method& Classes::method(std::string_view holder, std::string_view name, std::string_view descriptor) {
  Method* found = load(holder).declared(name, descriptor);
  if (found == nullptr) throw Unsupported{fmt::format("a JDK without {}.{}", binaryName(holder), name)};
  return *found;
}

Method& Classes::methodAt(Slot id) const {
  if (static_cast<std::size_t>(id) >= methods_.size()) throw Unlinkable{"a method handle was forged"};
  return *methods_[id];
}

Field& Classes::fieldAt(Slot id) const {
  if (static_cast<std::size_t>(id) >= fields_.size()) throw Unlinkable{"a field handle was forged"};
  return *fields_[id];
}

}  // namespace jmm::vm
