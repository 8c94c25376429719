// The bits of floating-point numbers, and the functions that JDK 17 leaves to C.

#include <cmath>

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

/// Math may differ by a last digit from one machine to the next, but StrictMath promises fdlibm's bits.
bool runsInC(Call& call) {
  if (!call.method.is(classfile::kNative)) return false;
  if (call.method.name != "IEEEremainder" && call.isByProgram("java/lang/StrictMath"))
    throw Unsupported{call.method.describe() + " before JDK 21"};
  return true;
}

template <double (*kFunction)(double)>
void unary(Call& call) {
  if (!runsInC(call)) return call.declines();
  call.returns(bitsOf(kFunction(asDouble(call[0]))));
}

template <double (*kFunction)(double, double)>
void binary(Call& call) {
  if (!runsInC(call)) return call.declines();
  call.returns(bitsOf(kFunction(asDouble(call[0]), asDouble(call[2]))));
}

}  // namespace

Bindings mathNatives() {
  return {
      {"java/lang/Float.floatToRawIntBits", returnFirst},
      {"java/lang/Float.intBitsToFloat", returnFirst},
      {"java/lang/Double.doubleToRawLongBits", returnFirst},
      {"java/lang/Double.longBitsToDouble", returnFirst},
      {"java/lang/StrictMath.sqrt", [](Call& call) { call.returns(bitsOf(std::sqrt(asDouble(call[0])))); }},
      {"java/lang/StrictMath.sin", unary<::sin>},
      {"java/lang/StrictMath.cos", unary<::cos>},
      {"java/lang/StrictMath.tan", unary<::tan>},
      {"java/lang/StrictMath.asin", unary<::asin>},
      {"java/lang/StrictMath.acos", unary<::acos>},
      {"java/lang/StrictMath.atan", unary<::atan>},
      {"java/lang/StrictMath.sinh", unary<::sinh>},
      {"java/lang/StrictMath.cosh", unary<::cosh>},
      {"java/lang/StrictMath.tanh", unary<::tanh>},
      {"java/lang/StrictMath.log", unary<::log>},
      {"java/lang/StrictMath.log10", unary<::log10>},
      {"java/lang/StrictMath.log1p", unary<::log1p>},
      {"java/lang/StrictMath.expm1", unary<::expm1>},
      {"java/lang/StrictMath.atan2", binary<::atan2>},
      {"java/lang/StrictMath.IEEEremainder", binary<::remainder>},
  };
}

}  // namespace jmm::vm
