#pragma once

// Making and reading the objects that the machine itself deals in: strings, boxes, classes and statics.

#include <string>
#include <unordered_map>
#include <utility>

#include "checker/vm/memory.hpp"

namespace jmm::vm {

class Objects {
 public:
  Objects(Classes& classes, Heap& heap, const Turn& turn);

  // The running thread makes these.
  Ref make(const Class& type);
  /// Throws NegativeArraySizeException and OutOfMemoryError.
  Ref makeArray(const Class& type, Slot length);
  Ref makeArray(std::string_view type, const std::vector<Slot>& elements);
  Ref makeBytes(std::string_view bytes);
  Ref makeString(std::u16string_view text) { return newString(text, false); }
  Ref makeString(std::string_view text);

  // These are the same object in every state.
  Ref intern(std::u16string_view text);
  Ref intern(std::string_view text);
  /// Makes a string that is old the interned one, if there is none yet.
  Ref intern(Ref string);
  Ref mirrorOf(Class& type) { return type.mirror != 0 ? type.mirror : makeMirror(type); }
  Ref staticsOf(Class& type) { return type.statics != 0 ? type.statics : makeStatics(type); }
  /// Gives the classes of a package, present and future, their module and its loader. The empty name stands
  /// for all classes outside the JDK, and for those of a module that is made during the search.
  void assignModule(const std::string& package, Ref module);

  // These throw NullPointerException, and Unlinkable for an object of another class.
  [[nodiscard]] std::u16string charsOf(Ref string) const;
  [[nodiscard]] std::string textOf(Ref string) const;
  [[nodiscard]] std::string bytesOf(Ref array) const;
  [[nodiscard]] Class& classIn(Ref mirror) const;
  [[nodiscard]] Ref checked(Ref object, const Class& type) const;
  /// The cell of a field, by its name.
  [[nodiscard]] Cell cellOf(Ref object, std::string_view field) const;
  [[nodiscard]] Slot get(Ref object, std::string_view field) const { return heap_[cellOf(object, field)]; }
  [[nodiscard]] Ref getRef(Ref object, std::string_view field) const;
  /// From JDK 21 on, a second object holds some of a Thread's fields.
  [[nodiscard]] Ref fieldsOfThread(Ref thread) const;
  /// Unseen by other threads, so for a new object. It does nothing if this JDK's class has no such field.
  void put(Ref object, std::string_view field, Slot value);
  void putRef(Ref object, std::string_view field, Ref value);
  /// The primitive type in a box, or 0 for any other object.
  [[nodiscard]] char typeInBox(Ref object) const;

  /// As Class.getModifiers gives them.
  static int modifiersOf(const Class& type);
  /// "java/lang/Integer" for 'I'.
  static std::string_view boxOf(char type);

 private:
  Ref newString(std::u16string_view text, bool isConstant);
  Ref makeMirror(Class& type);
  Ref makeStatics(Class& type);
  void placeInModule(Class& type);
  std::uint32_t nextSerial(const Class& type);
  [[nodiscard]] const Field* fieldOf(Ref object, std::string_view name) const;

  Classes& classes_;
  Heap& heap_;
  const Turn& turn_;
  Class& string_;
  Class& class_;
  Class& bytes_;
  std::uint32_t valueOffset_;
  std::uint32_t coderOffset_;
  std::unordered_map<std::u16string, Ref> interned_;
  std::unordered_map<std::string, std::pair<Ref, Ref>> modules_;  ///< By package, each with its loader.
};

}  // namespace jmm::vm
