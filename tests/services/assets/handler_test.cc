#include "services/assets/handler.h"

#include <cmath>
#include <future>

#include "common/mesh/glb.h"
#include "platform/files/files.h"
#include "services/assets/import/file_source.h"
#include "tests/services/assets/samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using absl::StatusCode;
using testing::HasSubstr;
using testing::Not;

// A library model, a recipe and a placeholder.
v1::ChooseModelsRequest ThreeThings() {
  v1::ChooseModelsRequest request;
  *request.add_things() = ThingOfSize("Stroller", {0.55F, 1, 0.9F});
  *request.add_things() = ThingOfSize("counter", {0.6F, 0.9F, 0.6F});
  *request.add_things() = ThingOfSize("glorp", {0.3F, 0.2F, 0.1F});
  return request;
}

v1::BuildModelsRequest OrderOf(const v1::Model& model) {
  v1::BuildModelsRequest request;
  request.set_checks_blobs(true);
  v1::ModelOrder& order = *request.add_orders();
  order.set_source(model.source());
  *order.mutable_size() = model.size();
  return request;
}

class AssetsTest : public testing::Test {
 protected:
  std::unique_ptr<Handler> Open() const { return Handler::Open(environment_, {}).value(); }

  v1::ChooseModelsReply Choose() const { return Open()->ChooseModels(ThreeThings()).value(); }

  v1::SearchModelsReply Search(const std::string& words) const {
    v1::SearchModelsRequest request;
    request.set_words(words);
    request.set_limit(3);
    return Open()->SearchModels(request).value();
  }

  glm::vec3 SizeOfBlob(const v1::Model& model) const {
    return BoxAround(ReadGlb(environment_.blobs->Get(model.hash()).value()).value()).size();
  }

  void DamageFilesBelow(const std::string& folder) const {
    const auto files = FilesBelow(home_.path() / folder);
    ASSERT_EQ(files.size(), 3);
    for (const std::filesystem::path& file : files) {
      std::string bytes = ReadFile(file, kMaxBlobBytes).value();
      bytes[bytes.size() - 2] ^= 1;
      ASSERT_THAT(WriteFileAtomically(file, bytes), IsOk());
    }
  }

  ScratchFolder home_;
  Environment environment_ = home_.AsHome();
};

TEST_F(AssetsTest, StoresAModelOfTheStatedSizeForEachThing) {
  const v1::ChooseModelsReply reply = Choose();
  ASSERT_EQ(reply.choices_size(), 3);
  for (int i = 0; i < 3; ++i) {
    const v1::Model& model = reply.choices(i).models(0);
    const glm::vec3 size = SizeOfBlob(model);
    EXPECT_EQ(reply.choices(i).thing(), ThreeThings().things(i).name());
    EXPECT_NEAR(size.x, model.size().width(), 1e-5);
    EXPECT_NEAR(size.y, ThreeThings().things(i).size().height(), 1e-5);
    EXPECT_NEAR(size.z, model.size().depth(), 1e-5);
    EXPECT_EQ(model.placeholder(), i == 2);
  }
  EXPECT_THAT(reply.choices(0).models(0).credit().licence(), HasSubstr("CC-BY-3.0"));
  EXPECT_EQ(reply.choices(1).models(0).surfaces(0).height(), 0.9);
}

TEST_F(AssetsTest, AnswersAlikeColdAndWarmWithOneThreadOrEight) {
  environment_.threads = 1;
  const std::string cold = Choose().SerializeAsString();
  EXPECT_EQ(Choose().SerializeAsString(), cold);
  const ScratchFolder other;
  environment_ = other.AsHome();
  environment_.threads = 8;
  EXPECT_EQ(Choose().SerializeAsString(), cold);
}

TEST_F(AssetsTest, BuildsNothingWhenTheCacheIsWarm) {
  Choose();
  const auto index = FilesBelow(home_.path() / "cache");
  const auto long_ago = std::filesystem::last_write_time(index.at(0)) - std::chrono::hours(1);
  for (const auto& file : index) std::filesystem::last_write_time(file, long_ago);
  Choose();
  for (const auto& file : index) EXPECT_TRUE(std::filesystem::last_write_time(file) == long_ago);
}

TEST_F(AssetsTest, SharesAnEmptyCacheWithAnotherThatStartsAtOnce) {
  auto other = std::async(std::launch::async, [&] { return Choose(); });
  const std::string mine = Choose().SerializeAsString();
  EXPECT_EQ(other.get().SerializeAsString(), mine);
  EXPECT_EQ(FilesBelow(home_.path() / "blobs").size(), 3);
}

TEST_F(AssetsTest, HealsADamagedIndexAndLostBlobs) {
  const v1::ChooseModelsReply reply = Choose();
  DamageFilesBelow("cache");
  EXPECT_EQ(Choose().SerializeAsString(), reply.SerializeAsString());
  std::filesystem::remove_all(home_.path() / "blobs");
  EXPECT_EQ(Choose().SerializeAsString(), reply.SerializeAsString());
  EXPECT_THAT(environment_.blobs->Get(reply.choices(0).models(0).hash()), IsOk());
}

TEST_F(AssetsTest, RebuildsADamagedBlobFromItsSource) {
  const v1::ChooseModelsReply reply = Choose();
  DamageFilesBelow("blobs");
  for (const v1::ModelChoice& choice : reply.choices()) {
    const v1::Model& model = choice.models(0);
    EXPECT_EQ(Open()->BuildModels(OrderOf(model)).value().models(0).hash(), model.hash());
    EXPECT_THAT(environment_.blobs->Get(model.hash()), IsOk());
  }
}

TEST_F(AssetsTest, BuildsARecipeAtAnotherSize) {
  v1::Model counter = Choose().choices(1).models(0);
  counter.mutable_size()->set_width(1.37);
  const v1::Model wider = Open()->BuildModels(OrderOf(counter)).value().models(0);
  EXPECT_NEAR(SizeOfBlob(wider).x, 1.37, 1e-5);
  EXPECT_GT(wider.surfaces(0).width(), 1.3);
}

TEST_F(AssetsTest, MakesAModelAgainWhenItsCorrectionChanges) {
  const std::string version = Open()->version();
  const std::string hash = Search("scopia/table4").assets(0).hash();
  std::filesystem::create_directory(home_.path() / "data");
  std::filesystem::copy(environment_.folders.data / "assets", home_.path() / "data/assets",
                        std::filesystem::copy_options::recursive);
  environment_.folders.data = home_.path() / "data";
  EXPECT_EQ(Open()->version(), version);
  home_.Write("data/assets/corrections.tsv", "scopia/table4\tpaint\t* #ff0000\n");
  EXPECT_NE(Open()->version(), version);
  EXPECT_NE(Search("scopia/table4").assets(0).hash(), hash);
}

TEST_F(AssetsTest, IsNotMisledByTheCatalogsNames) {
  for (const auto& [words, wrong] : {std::pair("table", "amp"),
                                     {"toilets", "rush"},
                                     {"keyboard", "midi"},
                                     {"socket", "chaussette"},
                                     {"car", "carrito"},
                                     {"stove", "cc-0/stove"}}) {
    const v1::Model best = Search(words).assets(0);
    EXPECT_FALSE(best.placeholder()) << words;
    EXPECT_THAT(best.source() + best.name(), Not(HasSubstr(wrong)));
  }
  EXPECT_TRUE(Search("glorp").assets(0).placeholder());
}

TEST_F(AssetsTest, RefusesBadRequestsByField) {
  const std::unique_ptr<Handler> handler = Open();
  for (const float side : {-1.0F, 0.0F, 101.0F, NAN}) {
    v1::ChooseModelsRequest request;
    *request.add_things() = ThingOfSize("bed", {1, side, 1});
    EXPECT_THAT(handler->ChooseModels(request),
                FailsWith(StatusCode::kInvalidArgument, "the size of \"bed\""));
  }
  EXPECT_THAT(handler->SearchModels({}), FailsWith(StatusCode::kInvalidArgument, "needs a word"));
  for (const char* source : {"scopia/none", "scopia/table4#7", "recipes/counter#turned"}) {
    v1::BuildModelsRequest request;
    request.add_orders()->set_source(source);
    EXPECT_THAT(handler->BuildModels(request), FailsWith(StatusCode::kNotFound, source));
  }
}

TEST_F(AssetsTest, SaysWhichPackageIsMissing) {
  environment_.folders.font = home_.Write("font.ttf", "");
  EXPECT_THAT(Handler::Open(environment_),
              FailsWith(StatusCode::kFailedPrecondition, "fonts-dejavu-core"));
  environment_.folders.furniture = home_.path() / "none";
  EXPECT_THAT(Handler::Open(environment_),
              FailsWith(StatusCode::kFailedPrecondition, "sweethome3d-furniture"));
}

}  // namespace
}  // namespace diorama::assets
