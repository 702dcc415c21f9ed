#include "common/utf8.h"

#include "gtest/gtest.h"

namespace diorama {
namespace {

using std::string_literals::operator""s;

TEST(Utf8, RefusesCutOverlongAndSurrogateForms) {
  EXPECT_TRUE(IsUtf8("aé€𝄞"));
  for (const char* text :
       {"\xC3", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(IsUtf8(text));
  }
}

TEST(Utf8, DecodesWindowsEncodings) {
  EXPECT_EQ(DecodeText("\x80 \x96 \x9F \xE9"), "€ – Ÿ é");
  EXPECT_EQ(DecodeText("\xFE\xFF\0a\xD8\x34\xDD\x1E"s), "a𝄞");
  EXPECT_EQ(DecodeText("a\0\xAC\x20"s), "a€");
}

TEST(Utf8, QuotedTextIsOneShortValidLine) {
  EXPECT_EQ(Quoted("é\n\xFF"), R"("é\x0a\xff")");
  EXPECT_EQ(Quoted(std::string(1000, 'a')), '"' + std::string(60, 'a') + "…\"");
}

}  // namespace
}  // namespace diorama
