#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "common/mesh/decimation/decimation.h"
#include "common/mesh/glb.h"
#include "common/status.h"
#include "google/protobuf/text_format.h"
#include "platform/files/files.h"
#include "services/assets/finish/stuffs.h"
#include "services/assets/geometry/bodies.h"
#include "services/assets/handler.h"
#include "services/assets/import/file_source.h"
#include "tests/services/assets/samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr glm::vec3 kSofa(2.1F, 0.85F, 0.92F);
constexpr glm::vec3 kTable(1.4F, 0.75F, 0.8F);
constexpr char kBlue[] = "colour: '#2b4f9c'";
constexpr char kTeal[] = "place { look { colours: ['#e8dcc4', '#3c6470', '#d08838'] } }";
constexpr char kPlum[] = "place { look { colours: ['#d8c8d0', '#7c3848', '#48604c'] wear: 0.8 } }";

// `attributes` and `more` are in protobuf's text format.
v1::ChooseModelsRequest Asking(const std::string& name, glm::vec3 size,
                               const std::string& attributes = "", const std::string& more = "") {
  v1::ChooseModelsRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(more, &request));
  v1::Thing& thing = *request.add_things() = ThingOfSize(name, size);
  EXPECT_TRUE(
      google::protobuf::TextFormat::MergeFromString(attributes, thing.mutable_attributes()));
  return request;
}

bool IsBlue(const MeshPart& part) { return glm::distance(ColourOf(part), Srgb(0x2b4f9c)) < 0.1F; }

float ShareOf(const Mesh& mesh, bool (*counts)(const MeshPart&)) {
  float counted = 0;
  float all = 0;
  for (const MeshPart& part : mesh.parts) {
    all += SurfaceArea(part);
    counted += counts(part) ? SurfaceArea(part) : 0;
  }
  return counted / all;
}

class Attributes : public testing::Test {
 protected:
  Models ChooseAll(const v1::ChooseModelsRequest& request) const {
    return handler_->ChooseModels(request).value().choices(0).models();
  }
  v1::Model Choose(const v1::ChooseModelsRequest& request) const { return ChooseAll(request)[0]; }

  Mesh MeshOf(const v1::Model& model) const {
    return ReadGlb(environment_.blobs->Get(model.hash()).value()).value();
  }

  static absl::StatusOr<v1::Model> Build(const Handler& handler, const v1::Model& model) {
    v1::BuildModelsRequest request;
    request.add_orders()->set_source(model.source());
    *request.mutable_orders(0)->mutable_size() = model.size();
    ASSIGN_OR_RETURN(const v1::BuildModelsReply reply, handler.BuildModels(request));
    return reply.models(0);
  }

  ScratchFolder home_;
  Environment environment_ = home_.AsHome();
  std::unique_ptr<Handler> handler_ = Handler::Open(environment_, {}).value();
};

TEST_F(Attributes, OfASeasonReachPlantsAndNothingElse) {
  constexpr char kAutumn[] = "place { direction { season: 'autumn' } }";
  EXPECT_THAT(Choose(Asking("oak tree", {7, 8, 7}, "", kAutumn)).source(), HasSubstr(";is=autumn"));
  EXPECT_EQ(Choose(Asking("sofa", kSofa, "", kAutumn)).hash(),
            Choose(Asking("sofa", kSofa)).hash());
}

TEST_F(Attributes, PutAColourOnAThirdOfARecipeOrALibraryModel) {
  const std::vector<std::pair<std::string, glm::vec3>> things = {{"sofa", kSofa},
                                                                 {"bed", {1.6F, 1, 2.1F}},
                                                                 {"rug", {2, 0.008F, 1.4F}},
                                                                 {"bookcase", {1, 2, 0.3F}},
                                                                 {"stroller", {0.55F, 1, 0.9F}},
                                                                 {"mug", {0.11F, 0.1F, 0.08F}}};
  for (const auto& [name, size] : things) {
    EXPECT_GT(ShareOf(MeshOf(Choose(Asking(name, size, kBlue, kTeal))), IsBlue), 0.33) << name;
  }
}

TEST_F(Attributes, LeaveLegsAsTheyAre) {
  const Mesh table = MeshOf(Choose(Asking("table", kTable, kBlue, "styles: 'modern'")));
  int legs = 0;
  for (const Body& body : FindBodies(table)) {
    const bool is_leg = body.box.low.y < 0.01F;
    legs += is_leg ? 1 : 0;
    EXPECT_EQ(IsBlue(table.parts[body.part]), !is_leg);
  }
  EXPECT_EQ(legs, 4);
}

TEST_F(Attributes, BuildARoundGlassTableThatThingsCanStandOn) {
  const v1::Model model = Choose(Asking("table", kTable, "shape: 'round' material: 'glass'"));
  EXPECT_EQ(model.size().width(), model.size().depth());
  EXPECT_NEAR(model.surfaces(0).height(), kTable.y, 0.005);
  for (const MeshPart& part : MeshOf(model).parts) {
    EXPECT_EQ(part.material.colour.a < 1, BoxAround(part).low.y > 0.7F);
    for (const glm::vec3& at : part.positions) {
      ASSERT_LE(std::hypot(at.x, at.z), model.size().width() / 2 + 0.002);
    }
  }
}

TEST_F(Attributes, ChooseAKindByAWordAndGiveItItsOwnSize) {
  const v1::Model bunk = Choose(Asking("bed", {1.6F, 1, 2.1F}, "words: 'bunk'"));
  EXPECT_THAT(bunk.source(), StartsWith("recipes/bunk bed"));
  EXPECT_GT(bunk.size().height(), 1.5);
  EXPECT_GT(Choose(Asking("sofa", kSofa, "shape: 'l-shaped'")).size().depth(), 1.4);
  EXPECT_EQ(Choose(Asking("sofa", kSofa, "words: 'antique'", "styles: 'modern'")).hash(),
            Choose(Asking("sofa", kSofa, "", "styles: 'victorian'")).hash());
}

TEST_F(Attributes, StretchALibraryModelToAStatedSize) {
  const v1::Model model = Choose(Asking("stroller", {0.9F, 1, 0.7F}, "words: 'sized'"));
  EXPECT_FALSE(model.parametric());
  EXPECT_NEAR(BoxAround(MeshOf(model)).size().x, 0.9, 1e-4);
}

TEST_F(Attributes, GiveASignAModelForEachOfItsTexts) {
  const Models signs =
      ChooseAll(Asking("open sign", {0.6F, 0.25F, 0.03F}, "shows: ['Tea', 'Buns', 'Jam']"));
  std::set<std::string> hashes;
  for (const v1::Model& sign : signs) hashes.insert(sign.hash());
  EXPECT_EQ(hashes.size(), 3);
  EXPECT_THAT(signs[1].source(), HasSubstr("Buns"));
}

TEST_F(Attributes, AreAllInTheSourceSoThatAnotherMachineMakesTheSameBytes) {
  const ScratchFolder elsewhere;
  const auto other = Handler::Open(elsewhere.AsHome(), {}).value();
  for (const v1::ChooseModelsRequest& request :
       {Asking("sofa", kSofa, "pattern: 'floral' broken: true", absl::StrCat(kPlum, "seed: 3")),
        Asking("table", kTable, "shape: 'oval' material: 'marble'", "styles: 'baroque'"),
        Asking("stroller", {0.55F, 1, 0.9F}, kBlue, kTeal),
        Asking("sign", {0.9F, 0.3F, 0.03F}, R"(shows: '50%3B; #1 "Zoë";wear=9')")}) {
    const v1::Model chosen = Choose(request);
    const v1::Model built = Build(*other, chosen).value();
    EXPECT_EQ(built.source(), chosen.source());
    EXPECT_EQ(built.hash(), chosen.hash()) << chosen.source();
  }
}

TEST_F(Attributes, BreakAThingWithinItsBox) {
  const v1::Model broken = Choose(Asking("table", kTable, "broken: true"));
  EXPECT_NE(broken.hash(), Choose(Asking("table", kTable)).hash());
  EXPECT_LT(glm::distance(BoxAround(MeshOf(broken)).size(), kTable), 1e-4);
}

TEST_F(Attributes, ThatAreUnknownAreRefusedByName) {
  for (const auto& [attributes, message] : {std::pair("colour: 'blue'", "#2b4f9c"),
                                            {"material: 'wod'", "wood"},
                                            {"shape: 'blob'", "hexagonal"},
                                            {"pattern: 'stripes'", "striped"}}) {
    const absl::Status status = handler_->ChooseModels(Asking("sofa", kSofa, attributes)).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status));
    EXPECT_THAT(std::string(status.message()), HasSubstr(message));
  }
}

TEST_F(Attributes, OfThePaletteAndWearChangeNoSizeOrSurfaceAndBuildNoMesh) {
  v1::Model teal = Choose(Asking("sofa", kSofa, "", kTeal));
  const size_t blobs = FilesBelow(home_.path() / "blobs").size();
  v1::Model plum = Choose(Asking("sofa", kSofa, "", kPlum));
  EXPECT_EQ(FilesBelow(home_.path() / "blobs").size(), blobs + 1);
  EXPECT_NE(teal.hash(), plum.hash());
  EXPECT_GT(ShareOf(MeshOf(teal),
                    [](const MeshPart& part) {
                      return std::ranges::any_of(
                          std::array{0xe8dcc4U, 0x3c6470U, 0xd08838U}, [&](unsigned colour) {
                            return glm::distance(ColourOf(part), Srgb(colour)) < 0.06F;
                          });
                    }),
            0.5);
  for (v1::Model* model : {&teal, &plum}) {
    model->clear_hash();
    model->clear_source();
  }
  EXPECT_EQ(teal.SerializeAsString(), plum.SerializeAsString());
}

TEST_F(Attributes, OfThePaletteLeaveAloneAModelThatTakesNone) {
  const glm::vec3 size(0.3F, 0.03F, 0.11F);
  EXPECT_EQ(Choose(Asking("pliers", size, "", kTeal)).source(), "recipes/pliers");
}

TEST_F(Attributes, OfAnEraGiveItItsOwnFurniture) {
  std::set<std::string> hashes;
  for (const char* style : {"modern", "medieval", "victorian", "art deco", "japanese", "scifi"}) {
    const std::string styles = absl::StrCat("styles: '", style, "'");
    EXPECT_TRUE(hashes.insert(Choose(Asking("dresser", kTable, "", styles)).hash()).second)
        << style;
  }
  EXPECT_THAT(
      Choose(Asking("chair", {0.45F, 0.88F, 0.5F}, "", "styles: ['modern', 'school']")).source(),
      StartsWith("recipes/chair/school"));
}

TEST_F(Attributes, OfAContainerOfferItsInnerFloor) {
  for (const char* name : {"bowl", "basket", "storage bin", "toy box", "pot", "crate", "box"}) {
    const v1::Model model = Choose(Asking(name, {0.4F, 0.3F, 0.35F}, "words: 'open'"));
    ASSERT_GT(model.surfaces_size(), 0) << name;
    EXPECT_LT(model.surfaces(0).height(), 0.08) << name;
    EXPECT_GT(model.surfaces(0).width(), 0.15) << name;
  }
}

TEST_F(Attributes, OfAnUnknownCompoundFallBackOnItsHeadNoun) {
  for (const auto& [name, source] : {std::pair("harlequin teapot", "recipes/teapot"),
                                     {"bowl of fruit", "recipes/fruit bowl"},
                                     {"pair of slippers", "recipes/slippers"},
                                     {"miniature piano", "recipes/piano"}}) {
    EXPECT_THAT(Choose(Asking(name, {0.2F, 0.15F, 0.2F})).source(), StartsWith(source));
  }
}

TEST_F(Attributes, OfARecipeThatASuiteReplacedStillBuild) {
  for (const char* source : {"recipes/table/classic#1", "recipes/picture/plain#8",
                             "recipes/cabinet/medieval", "recipes/wall lamp/plain#1"}) {
    v1::Model saved;
    saved.set_source(source);
    EXPECT_THAT(Build(*handler_, saved), IsOk()) << source;
  }
}

}  // namespace
}  // namespace diorama::assets
