#include "core/program/java_text.hpp"

#include <gtest/gtest.h>

namespace jmm {
namespace {

TEST(JavaText, PrintsRealsAsJavaDoes) {
  EXPECT_EQ(printValue(Type::Double, fromDouble(0.0)), "0.0");
  EXPECT_EQ(printValue(Type::Double, fromDouble(-100.0)), "-100.0");
  EXPECT_EQ(printValue(Type::Double, fromDouble(0.001)), "0.001");
  EXPECT_EQ(printValue(Type::Double, fromDouble(0.0001)), "1.0E-4");
  EXPECT_EQ(printValue(Type::Double, fromDouble(12345678.5)), "1.23456785E7");
  EXPECT_EQ(printValue(Type::Float, fromFloat(0.1F)), "0.1");
}

TEST(JavaText, FormatsAsFormatterDoes) {
  EXPECT_EQ(formatValue("%05d", Type::Int, -42), "-0042");
  EXPECT_EQ(formatValue("%,d", Type::Long, 1234567), "1,234,567");
  EXPECT_EQ(formatValue("%x", Type::Int, -1), "ffffffff");
  EXPECT_EQ(formatValue("%.2f", Type::Double, fromDouble(1.005)), "1.01");
  EXPECT_EQ(formatValue("%.1f", Type::Double, fromDouble(9.99)), "10.0");
  EXPECT_EQ(formatText("%-4s", "ab"), "ab  ");
  EXPECT_FALSE(canFormat("%d", Type::Double));
  EXPECT_FALSE(canFormat("%tY", Type::Long));
}

}  // namespace
}  // namespace jmm
