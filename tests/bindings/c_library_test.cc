// What a C caller can do that the bindings over it cannot.
#include <diorama.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cfenv>
#include <memory>
#include <string>

namespace {

using testing::HasSubstr;
using Result = std::unique_ptr<DioramaResult, decltype(&diorama_free)>;

constexpr char kRequest[] = R"({"prompt": "prison cell", "seed": 3})";

Result Own(DioramaResult* result) { return {result, diorama_free}; }

std::string Refusal(DioramaResult* answer) {
  const Result result = Own(answer);
  EXPECT_EQ(diorama_status(answer), DIORAMA_BAD_INPUT);
  EXPECT_STREQ(diorama_json(answer), "");
  return diorama_message(answer);
}

std::unique_ptr<DioramaEngine, decltype(&diorama_close)> Open() {
  DioramaEngine* engine = nullptr;
  const Result opened = Own(diorama_open(nullptr, nullptr, 1, &engine));
  EXPECT_EQ(diorama_status(opened.get()), DIORAMA_OK) << diorama_message(opened.get());
  return {engine, diorama_close};
}

TEST(CLibrary, RefusesNullAndMisplacedArguments) {
  const auto engine = Open();
  EXPECT_THAT(Refusal(diorama_open(nullptr, nullptr, 0, nullptr)), HasSubstr("address"));
  EXPECT_THAT(Refusal(diorama_scene(nullptr, kRequest, nullptr)), HasSubstr("engine is null"));
  EXPECT_THAT(Refusal(diorama_scene(engine.get(), nullptr, nullptr)), HasSubstr("prompt"));
  EXPECT_THAT(Refusal(diorama_load(nullptr, "a.json")), HasSubstr("a.json: is empty"));
  EXPECT_THAT(Refusal(diorama_save(nullptr, "out", 0)), HasSubstr("holds no scene"));
  EXPECT_THAT(Refusal(diorama_call(engine.get(), "Mediator.Acts", "{}", nullptr)),
              HasSubstr("Mediator.Act"));
  const Result failed = Own(diorama_scene(engine.get(), "{", nullptr));
  EXPECT_THAT(Refusal(diorama_render(engine.get(), failed.get(), "{}", nullptr)),
              HasSubstr("holds no scene"));
  size_t count = 1;
  EXPECT_EQ(diorama_placements(failed.get(), &count), nullptr);
  EXPECT_EQ(count, 0);
  const std::string endless(17 << 20, ' ');
  EXPECT_THAT(Refusal(diorama_scene(engine.get(), endless.c_str(), nullptr)), HasSubstr("limit"));
  diorama_free(nullptr);
  diorama_close(nullptr);
  diorama_cancel(nullptr);
}

TEST(CLibrary, NeitherHeedsNorChangesTheCallersArithmeticAndAResultOutlivesItsEngine) {
  const Result usual = Own(diorama_scene(Open().get(), kRequest, nullptr));
  std::fesetround(FE_UPWARD);
  const Result other = Own(diorama_scene(Open().get(), kRequest, nullptr));
  const std::string json = diorama_json(other.get());
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(json, HasSubstr("\"placements\""));
  EXPECT_EQ(json, diorama_json(usual.get()));
}

}  // namespace
