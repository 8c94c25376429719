#pragma once

// Static methods that the machine writes so that its own Java code and its natives can reach any member.

#include <map>
#include <string>

#include "checker/vm/class_writer.hpp"
#include "checker/vm/classes.hpp"

namespace jmm::vm {

class Adapters {
 public:
  explicit Adapters(Classes& classes) : classes_(classes) {}

  /// (String message): throws a new instance of the class.
  Method& thrower(const std::string& type);
  /// (Object receiver, Object[] arguments) to Object: calls the method. Given no receiver for a constructor,
  /// it makes the object.
  Method& caller(Method& method, bool makes);
  /// (Object owner, Object value) to Object.
  Method& accessor(Field& field, bool writes);
  /// Reads the field of its first parameter, or with a second writes it. A static field takes no first.
  Method& alias(Field& field, std::string_view descriptor);
  /// (MethodHandle, the parameters of `descriptor`) to its result: a call of invoke or invokeExact.
  Method& handleCaller(std::string_view descriptor, bool isExact);
  /// (a primitive) to Object.
  Method& boxer(char type);
  /// (Object from, Object to) to Object: copies all fields, and returns `to`.
  Method& copier(Class& type);

 private:
  template <class Write>
  Method& once(const std::string& key, std::string_view descriptor, Write write);

  Classes& classes_;
  std::map<std::string, Method*> known_;
};

}  // namespace jmm::vm
