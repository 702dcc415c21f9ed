#include "platform/json/json.h"

#include <bit>
#include <cmath>

#include "common/random.h"
#include "diorama/v1/gateway.pb.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "platform/files/files.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

template <typename Message = v1::SceneRequest>
Message Read(std::string_view text) {
  Message message;
  EXPECT_THAT(FromJson(text, "a.json", message), IsOk());
  return message;
}

std::string ErrorIn(std::string_view text) {
  v1::SceneRequest request;
  const absl::Status status = FromJson(text, "a.json", request);
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_EQ(request.ByteSizeLong(), 0);
  return std::string(status.message());
}

constexpr char kJob[] = R"({"id": "a\n\"é\"\\", "state": "DONE", "accepted_ms": "1700000000000",
  "request": {"glb": true, "scene": {"seed": 4294967295, "sources": ["a", "b"], "room":
  {"width": 0.1, "doors": [{"edge": 0}, {"offset": 1e-7}]}}}})";

TEST(Json, PrintsZerosAndEmptyListsWithALineForEachItem) {
  EXPECT_EQ(ToJson(Read<v1::Room>(R"({"width": 2.5, "depth": -0.0, "outline": [{"x": 1}, {}]})")),
            R"({
  "width": 2.5,
  "depth": 0,
  "height": 0,
  "doors": [],
  "windows": [],
  "outline": [
    {"x": 1, "z": 0},
    {"x": 0, "z": 0}
  ],
  "features": [],
  "stairs": [],
  "keep_clear": [],
  "spaces": [],
  "connections": []
}
)");
}

TEST(Json, PrintsAnOptionalFieldOnlyWhenItIsSet) {
  EXPECT_EQ(ToJson(Read<v1::Opening>(R"({"edge": 0})"), JsonLayout::kOneLine),
            R"({"wall":"","edge":0,"offset":0,"width":0,"height":0})");
}

TEST(Json, ReadsAndWritesWhatProtobufsOwnMappingDoes) {
  const auto job = Read<v1::Job>(kJob);
  v1::Job theirs;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(kJob, &theirs).ok());
  EXPECT_EQ(theirs.DebugString(), job.DebugString());
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(ToJson(job), &theirs).ok());
  EXPECT_EQ(theirs.DebugString(), job.DebugString());
  std::string camel_case;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(job, &camel_case).ok());
  EXPECT_EQ(Read<v1::Job>(camel_case).DebugString(), job.DebugString());
}

// Our printer and reader leave out the rest of the mapping, which no message needs. A map is
// printed but not read, so only a reply may have one.
TEST(Json, NoMessageHasAFloatOrAWellKnownType) {
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(DIORAMA_PROTOS)) {
    const std::string text = ReadFile(file, kMaxJsonFileBytes).value();
    EXPECT_FALSE(testing::Value(text, testing::ContainsRegex("import \"google/|float [a-z_]+ =")))
        << file;
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(Json, AnyNumberComesBackExactly) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    v1::Corner corner;
    corner.set_x(std::bit_cast<double>(random.Next()));
    if (std::isnan(corner.x())) continue;
    EXPECT_EQ(Read<v1::Corner>(ToJson(corner)).x(), corner.x());
  }
}

TEST(Json, ReadsAnOrdinaryFileLikeACleanOne) {
  const auto request = Read(
      "\xEF\xBB\xBF{\r\n \"Prompt\": \"caf\xE9\", // mine\r\n \"seed\": \"7\", \"restarts\": 8.0,"
      " \"room\": null}\r\n");
  EXPECT_EQ(request.DebugString(),
            Read(R"({"prompt": "café", "seed": 7, "restarts": 8})").DebugString());
}

TEST(Json, ReadsWhatWasPastedWithItsFence) {
  EXPECT_EQ(Read("```json\r\n{\"prompt\": \"```\"}\r\n```\r\n").prompt(), "```");
  EXPECT_EQ(
      ErrorIn("```\n{\"sources\": [],\n}\n```"),
      R"(a.json:3: sources: not valid JSON near ""sources": [], }": remove the comma before the bracket)");
}

TEST(Json, AnErrorNamesTheLineTheFieldAndTheCure) {
  EXPECT_EQ(ErrorIn("{\"room\": {\"doors\": [{},\n\n {\"widht\": 1}]}}"),
            R"(a.json:3: room.doors[1]: unknown field "widht"; did you mean "width"?)");
  EXPECT_EQ(ErrorIn("{\n\"seed\": -1\n}"),
            "a.json:2: seed: must be a whole number from 0 to 4294967295, not -1");
  EXPECT_EQ(ErrorIn(R"({"room": {"width": "5m"}})"),
            R"(a.json:1: room.width: must be a number, not "5m")");
  EXPECT_EQ(ErrorIn(R"({"objects": {}})"), "a.json:1: objects: must be a list, […], not an object");
  EXPECT_EQ(ErrorIn(R"({"seed": 1, "seed": 2})"), "a.json:1: seed: is given twice; keep one");
  EXPECT_EQ(ErrorIn("[]"), "a.json:1: must be an object, {…}, not a list");
  EXPECT_THAT(ErrorIn("{\"seed\": 1,\n}"),
              testing::MatchesRegex(
                  "a.json:2: seed: not valid JSON .*: remove the comma before the bracket"));
  EXPECT_THAT(ErrorIn(R"({"seed": NaN})"), testing::HasSubstr("must be a finite number"));
}

TEST(Json, DeepNestingIsRefusedAtOnce) {
  EXPECT_EQ(ErrorIn(R"({"sources": )" + std::string(100'000, '[')),
            "a.json:1: sources[0]: must be text in quotes, not a list");
}

TEST(Json, DamagedTextIsReadOrGetsOneLine) {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    std::string text = kJob;
    constexpr std::string_view kBytes = "{}[]\",:-0e\n\xFF";
    text.replace(random.Below(text.size()), random.Below(8), 1,
                 kBytes[random.Below(kBytes.size())]);
    v1::Job job;
    const absl::Status status = FromJson(text, "a.json", job);
    EXPECT_EQ(status.message().find('\n'), std::string::npos) << text;
    if (status.ok()) {
      EXPECT_EQ(Read<v1::Job>(ToJson(job)).DebugString(), job.DebugString());
    }
  }
}

TEST(Json, ExtrasAreSetAsideOnlyAtTheTop) {
  v1::SceneRequest request;
  JsonExtras extras = {{"id", ""}, {"seed", ""}};
  ASSERT_THAT(FromJson(R"({"id": 7, "objects": [{"id": "bed"}], "seed": "1-5"})", "a.json", request,
                       1, &extras),
              IsOk());
  EXPECT_EQ(extras, (JsonExtras{{"id", "7"}, {"seed", "1-5"}}));
  EXPECT_EQ(request.objects(0).id(), "bed");
}

}  // namespace
}  // namespace diorama
