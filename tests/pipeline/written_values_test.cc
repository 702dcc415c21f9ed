#include "pipeline/batch/written_values.h"

#include "absl/strings/str_cat.h"
#include "common/utf8.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace diorama::pipeline {
namespace {

std::string Floor(const std::string& text) {
  v1::Room room;
  return ApplyRoomSize(text, room).ok() ? absl::StrCat(room.width(), " ", room.depth()) : "refused";
}

std::string Seeds(const std::string& text) {
  const absl::StatusOr<SeedRange> seeds = ParseSeedRange(text);
  return seeds.ok() ? absl::StrCat(seeds->first, " ", seeds->last) : "refused";
}

TEST(RoomSize, IsReadAsPeopleWriteIt) {
  for (const char* text : {"5.5x4", "5,5 X 4", " 5.5 by 4m", "5.5m × 4 metres", "550x400cm",
                           "5500mm * 4m", "5.5x4x3"}) {
    EXPECT_EQ(Floor(text), "5.5 4") << text;
  }
  EXPECT_EQ(Floor("16x12 ft"), "4.877 3.658");
}

TEST(RoomSize, IsRefusedWhenItIsNoRoom) {
  for (const char* text : {"", "x", "5", "5x", "0x4", "5x-4", "5x4x3x2", "501x4", "5x4x31", "infx4",
                           "1e1x4", "5x4 yd", "5 4x4", "5,500x4,000 mm"}) {
    EXPECT_EQ(Floor(text), "refused") << text;
  }
}

TEST(SeedRange, IsReadAsSpreadsheetsRewriteIt) {
  for (const char* text : {"1234", "01234", "1234.0", "1234,00", "1,234", "1 234", "1.234,00"}) {
    EXPECT_EQ(Seeds(text), "1234 1234") << text;
  }
  for (const char* text : {"1-500", "1 – 500", "1..500", "1 to 500"}) {
    EXPECT_EQ(Seeds(text), "1 500") << text;
  }
  EXPECT_EQ(Seeds("0-4294967295"), "0 4294967295");
}

TEST(SeedRange, IsRefusedWhenItCouldMeanTwoThings) {
  for (const char* text : {"", "-1", "1-", "5-1", "1-2-3", "1.5", "1,2,3", "1.000", "4294967296",
                           "1-May", "1.23E+09"}) {
    EXPECT_EQ(Seeds(text), "refused") << text;
  }
}

TEST(SceneId, AnyPromptGivesAValidOne) {
  EXPECT_EQ(IdFromPrompt(" A small Café! "), "a-small-café");
  std::string endless;
  while (endless.size() < 900) endless += "€";
  for (const std::string& prompt : {std::string("../.."), std::string("a/b.html"), endless}) {
    EXPECT_THAT(CheckId(IdFromPrompt(prompt) + "-4294967295"), IsOk());
    EXPECT_TRUE(IsUtf8(IdFromPrompt(prompt)));
  }
  EXPECT_NE(IdFromPrompt(endless + "a"), IdFromPrompt(endless + "b"));
}

}  // namespace
}  // namespace diorama::pipeline
