#pragma once

// Loaded classes and their members. They are part of no state: loading a class is never undone.

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "checker/vm/code.hpp"
#include "checker/vm/values.hpp"
#include "frontend/classfile/class_path.hpp"

namespace jmm::vm {

using classfile::Origin;

struct Class;
class Call;
using Native = void (*)(Call&);

/// The cells that every object starts with. Fields or elements follow, one in each cell.
enum Header : std::uint8_t { kShape, kLength, kMonitor, kMark, kHeaderCells };

struct Field {
  Class* holder = nullptr;
  std::string_view name;
  std::string_view descriptor;
  std::uint16_t access = 0;
  std::uint32_t offset = 0;  ///< From the start of the object, or of its class's statics.
  Variable variable = 0;
  std::uint32_t id = 0;
  const classfile::Member* member = nullptr;
  bool isTally = false;  ///< See tallies.hpp.
  mutable bool isUsed = false;

  [[nodiscard]] char type() const { return descriptor[0]; }
  [[nodiscard]] bool is(classfile::Access flag) const { return (access & flag) != 0; }
};

/// Whether other threads may run in the middle of a method.
enum class Switching : std::uint8_t {
  AsCaller,  ///< Only the JDK's code takes Never over from its caller.
  Never,
  Always,
};

/// The accesses of a *group* follow its first with no switch, and unlike with Switching::Never are observed.
enum class Grouping : std::uint8_t { AsCaller, Starts, StartsInLock, Leaves };

struct Method {
  Class* holder = nullptr;
  std::string_view name;
  std::string_view descriptor;
  std::uint16_t access = 0;
  std::uint16_t argumentSlots = 0;  ///< With the receiver.
  char result = 'V';
  std::uint32_t id = 0;
  const classfile::Member* member = nullptr;

  // Set by the linker before the first call.
  bool bound = false;
  Switching switching = Switching::AsCaller;
  Grouping grouping = Grouping::AsCaller;
  Native native = nullptr;    ///< Runs first, and may leave the call to the bytecode.
  std::int32_t detail = 0;    ///< Tells a native that serves many methods which one this is.
  Method* standIn = nullptr;  ///< Runs instead, on the same arguments.
  std::unique_ptr<Code> code;

  [[nodiscard]] bool is(classfile::Access flag) const { return (access & flag) != 0; }
  /// "java.util.Map.get"
  [[nodiscard]] std::string describe() const;
};

struct Class {
  std::uint32_t id = 0;
  std::string name;  ///< Internal; for an array its descriptor, and for a primitive its keyword.
  classfile::ClassFilePtr file;
  Origin origin = Origin::Jdk;
  std::uint16_t access = 0;
  bool isHidden = false;  ///< The machine's own code, which no stack trace shows.
  char primitive = 0;
  char elementType = 0;  ///< Not 0 for an array.
  Class* element = nullptr;

  Class* super = nullptr;
  std::vector<Class*> interfaces;
  std::vector<Class*> ancestors;      ///< Its superclasses from Object down, and then itself.
  std::vector<Class*> allInterfaces;  ///< Each after those that it extends.
  std::uint32_t depth = 0;            ///< Its place in `ancestors`.

  std::vector<Field> fields;
  std::vector<Method> methods;
  std::vector<const Field*> layout;  ///< The field in each cell of an instance, after the header.
  std::vector<std::uint32_t> referenceOffsets;
  std::vector<std::uint32_t> longOffsets;
  std::vector<std::uint32_t> tallyOffsets;

  /// The statics are the fields of an object of this class, after one for the state of initialisation.
  Class* staticShape = nullptr;
  Ref statics = 0;
  Ref mirror = 0;
  bool isReady = false;  ///< Initialised in every state that can still be reached.
  Class* array = nullptr;
  std::unordered_map<const Method*, Method*> selected;

  [[nodiscard]] bool is(classfile::Access flag) const { return (access & flag) != 0; }
  [[nodiscard]] bool extends(const Class& other) const {
    return other.depth <= depth && ancestors[other.depth] == &other;
  }
  [[nodiscard]] bool isA(const Class& other) const;
  [[nodiscard]] std::string descriptor() const;
  /// Among its own. An empty descriptor matches any. Null if there is none.
  [[nodiscard]] Method* declared(std::string_view method, std::string_view type = "");
  /// JVMS 5.4.3.2 to 5.4.3.4.
  [[nodiscard]] Field* findField(std::string_view field, std::string_view type = "");
  [[nodiscard]] Method* findMethod(std::string_view method, std::string_view type = "");
  /// JVMS 5.4.6: what a virtual call of `resolved` runs on an instance of this class. Throws JavaError.
  [[nodiscard]] Method& select(Method& resolved);
};

/// One name space serves all class loaders.
class Classes {
 public:
  explicit Classes(classfile::ClassPath path) : path_(std::move(path)) {}

  [[nodiscard]] const classfile::ClassPath& path() const { return path_; }

  /// By internal name or array descriptor. Null if it, or a supertype, is missing.
  Class* find(std::string_view name);
  /// Throws NoClassDefFoundError as a JavaError instead.
  Class& load(std::string_view name);
  Class& ofDescriptor(std::string_view descriptor);
  Class& arrayOf(Class& element);
  /// A class that is on no path. If its name is taken, by the same bytes or not, that class is returned.
  Class& define(const classfile::ClassFilePtr& file, Origin origin, bool isHidden);
  /// A class that the program makes from these bytes. Executions may give one name to different ones, so only
  /// its own code can name it.
  Class& defineFor(const std::string& bytes);
  /// As `load`, for a name in the code of `from`.
  Class& load(Class& from, std::string_view name) { return name == from.name ? from : load(name); }
  /// A class with no methods whose fields have these types, one letter each.
  Class& shape(std::string name, std::string_view types);
  /// A native method of `holder` that its class file does not list.
  Method& invent(Class& holder, std::string_view name, std::string_view descriptor, Native native);

  /// Members that the machine relies on. Both throw Unsupported if the JDK lacks one.
  Field& field(std::string_view holder, std::string_view name);
  Method& method(std::string_view holder, std::string_view name, std::string_view descriptor = "");

  /// See Machine::discoveries.
  [[nodiscard]] std::size_t discoveries() const { return table_.size() + methods_.size() + fields_.size(); }
  [[nodiscard]] std::size_t size() const { return table_.size(); }
  [[nodiscard]] Class& at(std::size_t id) const { return *table_[id]; }
  [[nodiscard]] Method& methodAt(Slot id) const;
  [[nodiscard]] Field& fieldAt(Slot id) const;

 private:
  Class& add(std::string name, Class* super);
  Class* link(const classfile::ClassFilePtr& file, Origin origin, bool isHidden);
  void addField(Class& shape, Field& field);
  void number(Method& method);
  Class& primitive(char type);

  classfile::ClassPath path_;
  std::vector<std::unique_ptr<Class>> table_;
  std::unordered_map<std::string_view, Class*> named_;
  std::unordered_map<std::string, Class*> defined_;
  std::unordered_map<char, Class*> primitives_;
  std::vector<std::string_view> linking_;
  std::vector<Method*> methods_;
  std::vector<Field*> fields_;
  std::deque<Method> invented_;
};

}  // namespace jmm::vm
