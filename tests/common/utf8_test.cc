#include "common/utf8.h"

#include <iconv.h>

#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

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

std::string Encoded(std::string text, const char* encoding) {
  std::string bytes(4 * text.size() + 4, '\0');
  char* in = text.data();
  char* out = bytes.data();
  size_t unread = text.size();
  size_t room = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  EXPECT_EQ(unread, 0) << encoding;
  return bytes.substr(0, bytes.size() - room);
}

std::string Read(const std::string& bytes) {
  const absl::StatusOr<std::string> text = DecodeFile(bytes, "a.csv");
  return text.ok() ? *text : std::string(text.status().message());
}

TEST(Utf8, ReadsUnicodeWithAndWithoutItsMark) {
  for (const std::string text : {"a𝄞", "a€", "\nprompt\nbar\n", "id\nкухня 台所\n"}) {
    for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
      EXPECT_EQ(Read(Encoded(text, encoding)), text) << encoding;
      EXPECT_EQ(Read(Encoded("\uFEFF" + text, encoding)), text) << encoding;
    }
  }
}

TEST(Utf8, ReadsWindows1252HoweverShort) {
  for (const std::string text :
       {"café", "€ – Ÿ é", "prompt\ncrème\n", "t1,Zoë,under\n", "0.1 per m²", "5×4", "it’s",
        "“x”\u00A0", "Þórður", "ÉTÉ", "Küche, groß", "José,Müller\nSøren,João\nFrançois,Núñez\n"}) {
    EXPECT_EQ(Read(Encoded(text, "WINDOWS-1252")), text);
  }
  EXPECT_EQ(Read("café\ncr\xE8me\n"), "café\ncrème\n");
}

TEST(Utf8, ReadsOtherEncodingsWhereThereIsEnoughToTellThemBy) {
  for (const auto& [encoding, text] :
       {std::pair("CP932", "t1,田中,テーブルの上\nt2,すずき,机の下 a\\b ①\n"),
        {"WINDOWS-1251", "t1,Иван,над столом\nt1,Ольга,под кроватью\nt2,Пётр,рядом\n"},
        {"GBK", "t1,张伟,桌子的上面\nt2,王芳,在床的下面\n"}}) {
    EXPECT_EQ(Read(Encoded(text, encoding)), text);
  }
}

TEST(Utf8, RefusesByItsLineWhatItWouldHaveToGuess) {
  for (const auto& [encoding, text] : {std::pair("CP932", "台所"),
                                       {"CP932", "田中,上"},
                                       {"WINDOWS-1251", "кухня"},
                                       {"WINDOWS-1250", "Łukasz,pod stołem,Dvořák,nad židlí"}}) {
    EXPECT_THAT(DecodeFile(Encoded("prompt\n"s + text, encoding), "a.csv"),
                FailsWith(absl::StatusCode::kInvalidArgument, "a.csv:2: is not UTF-8"))
        << text;
  }
  EXPECT_TRUE(IsUtf8(DecodeText("\x91\xE4\x8F\x8A")));
}

TEST(Utf8, QuotedTextIsOneShortValidLine) {
  EXPECT_EQ(Quoted("é\n\xFF"), R"("é\x0a\xff")");
  EXPECT_EQ(Quoted(std::string(1000, 'a')), '"' + std::string(60, 'a') + "…\"");
}

}  // namespace
}  // namespace diorama
