#include "common/whole_number.h"

#include "gtest/gtest.h"

namespace diorama {
namespace {

TEST(WholeNumber, IsReadAsSpreadsheetsWriteIt) {
  for (const char* cell :
       {"1500", " 1500.0", "1500,00", "1,500", "1\u00A0500", "1.50E+03", "1,5e3"}) {
    EXPECT_EQ(ParseWholeNumber(cell), 1500) << cell;
  }
}

TEST(WholeNumber, IsNeverGuessed) {
  for (const char* cell : {"", "1.000", "2.5", "-1", "1.23457E+09", "1e-1", "ten", "4294967296"}) {
    EXPECT_EQ(ParseWholeNumber(cell), std::nullopt) << cell;
  }
}

}  // namespace
}  // namespace diorama
