#include "services/assets/library/furniture_library.h"

#include "common/mesh/image.h"
#include "glm/geometric.hpp"
#include "services/assets/library/furniture_catalog.h"
#include "tests/services/assets/samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;

// The model lies on its back, and has a knob on what should be its front.
class FurnitureLibraryTest : public testing::Test {
 protected:
  absl::StatusOr<std::unique_ptr<Library>> Open(const std::string& aliases = "",
                                                const std::string& corrections = "") {
    folder_.Write("aliases.tsv", aliases);
    folder_.Write("corrections.tsv", corrections);
    folder_.Write("periods.tsv", "");
    folder_.Write("styles.tsv", "");
    const absl::StatusOr<Curation> curation = ReadCuration(folder_.path());
    if (!curation.ok()) return curation.status();
    WriteZip(folder_.path() / "Shop.sh3f", files_);
    return OpenFurnitureLibrary(folder_.path() / "Shop.sh3f", *curation);
  }

  absl::StatusOr<Mesh> Build(const std::string& corrections = "") {
    const auto library = Open("", corrections);
    if (!library.ok()) return library.status();
    return (*library)->Build(0, {.size = (*library)->listings()[0].size});
  }

  // Where the knob's tip is.
  static glm::vec3 Farthest(const Mesh& mesh, glm::vec3 direction) {
    return std::ranges::max(mesh.parts[0].positions, {},
                            [&](glm::vec3 point) { return glm::dot(point, direction); });
  }

  ScratchFolder folder_;
  std::map<std::string, std::string> files_ = {
      {"PluginFurnitureCatalog.properties",
       "name=Shop\nlicense=Public domain\nid#1=Me#Chest\nname#1=Caf\xe9 chest\ncreator#1=Me\n"
       "model#1=/m/chest.obj\nwidth#1=100\nheight#1=200\ndepth#1=60\n"
       "modelRotation#1=1 0 0 0 0 -1 0 1 0\n"
       "name#2=Door\ndoorOrWindow#2=true\n"},
      {"m/chest.obj",
       ObjOfBoxes({{{0, 0, -20}, {10, 5, 0}}, {{4, 5, -16}, {6, 6, -14}}}, "chest.mtl") +
           "l 1 9\n"},
      {"m/chest.mtl", "newmtl paint\nKd 0 0 0\nmap_Kd C:\\Users\\me\\Wood.PNG\n"},
      {"m/wood.png", EncodePng(FilledImage(2000, 1000, glm::vec3(0.5F)))}};
};

TEST_F(FurnitureLibraryTest, ListsEachPieceButDoorsWithItsCredit) {
  const auto library = Open();
  ASSERT_THAT(library, IsOk());
  ASSERT_EQ((*library)->listings().size(), 1);
  const Listing& chest = (*library)->listings()[0];
  EXPECT_EQ(chest.id, "shop/chest");
  EXPECT_THAT(chest.names, ElementsAre("café chest"));
  EXPECT_EQ(chest.credit.author(), "Me");
  EXPECT_EQ(chest.credit.licence(), "CC0-1.0");
}

TEST_F(FurnitureLibraryTest, BuildsAModelUprightAtItsSizeWithItsFrontAtPlusZ) {
  const absl::StatusOr<Mesh> mesh = Build();
  ASSERT_THAT(mesh, IsOk());
  const Box box = BoxAround(*mesh);
  EXPECT_LT(glm::distance(box.low, glm::vec3(-0.5, 0, -0.3)), 1e-5);
  EXPECT_LT(glm::distance(box.high, glm::vec3(0.5, 2, 0.3)), 1e-5);
  EXPECT_NEAR(Farthest(*mesh, {0, 0, 1}).y, 1.5, 0.11);
  EXPECT_EQ(CountTriangles(*mesh), 24);
  for (const glm::vec3 normal : mesh->parts[0].normals) {
    EXPECT_FLOAT_EQ(std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}), 1);
  }
}

TEST_F(FurnitureLibraryTest, FindsAMisnamedTextureShrinksItAndIgnoresTheBlackBeneath) {
  const absl::StatusOr<Mesh> mesh = Build();
  ASSERT_THAT(mesh, IsOk());
  const Material& material = mesh->parts[0].material;
  EXPECT_EQ(DecodeImage(material.texture).value().width, 512);
  EXPECT_EQ(material.colour, glm::vec4(1));
}

TEST_F(FurnitureLibraryTest, NeverTakesATextureFromOutsideTheArchive) {
  const std::string outside = folder_.Write("outside.png", files_["m/wood.png"]).string();
  files_["m/chest.mtl"] = "newmtl paint\nKd 1 0 0\nmap_Kd " + outside + "\n";
  EXPECT_THAT(Build().value().parts[0].material.texture, IsEmpty());
}

TEST_F(FurnitureLibraryTest, AppliesCorrections) {
  const absl::StatusOr<Mesh> mesh = Build("shop/chest\tturn\t90\nshop/chest\tglow\tpa #ff0000\n");
  ASSERT_THAT(mesh, IsOk());
  EXPECT_NEAR(BoxAround(*mesh).size().z, 1, 1e-5);
  EXPECT_NEAR(Farthest(*mesh, {1, 0, 0}).y, 1.5, 0.11);
  EXPECT_GT(mesh->parts[0].material.emission.r, 0);
  EXPECT_THAT(Build("shop/chest\tremove\tglass\n"),
              FailsWith(StatusCode::kInvalidArgument, "\"glass\", but it has paint"));
}

TEST_F(FurnitureLibraryTest, ChangesAModelsFingerprintWithItsCorrections) {
  EXPECT_NE(Open().value()->Fingerprint(0),
            Open("", "shop/chest\tturn\t180").value()->Fingerprint(0));
}

TEST_F(FurnitureLibraryTest, KnowsAModelByItsAliasesAloneAndABannedOneByNone) {
  const std::string aliases =
      "\xef\xbb\xbf"
      "Model\tThings\r\n\r\nShop/Chest\tDresser; bureau\r\n";
  EXPECT_THAT(Open(aliases).value()->listings()[0].names, ElementsAre("dresser", "bureau"));
  EXPECT_THAT(Open(aliases, "shop/chest\tban\tugly").value()->listings()[0].names, IsEmpty());
}

TEST_F(FurnitureLibraryTest, NamesTheLineOfAFaultInATable) {
  EXPECT_THAT(Open("# Note\nshop/chest dresser\n"),
              FailsWith(StatusCode::kInvalidArgument, "aliases.tsv:2: a row is model, things"));
  EXPECT_THAT(Open("", "shop/chest\tsize\t1 x 0 x 1"),
              FailsWith(StatusCode::kInvalidArgument, "corrections.tsv:1: the value should be"));
  EXPECT_THAT(Open("format\t2"), FailsWith(StatusCode::kInvalidArgument, "format 1 only"));
}

TEST_F(FurnitureLibraryTest, RefusesWhatIsBrokenByName) {
  files_["m/chest.obj"] = "This is no model, though it is long enough to be one.";
  EXPECT_THAT(Build(), FailsWith(StatusCode::kInvalidArgument, "m/chest.obj"));
  files_["PluginFurnitureCatalog.properties"] += "width#1=wide\n";
  EXPECT_THAT(Open(), FailsWith(StatusCode::kInvalidArgument, "entry 1 needs"));
  EXPECT_THAT(OpenFurnitureLibrary(folder_.Write("cut.sh3f", "PK"), {}),
              FailsWith(StatusCode::kInvalidArgument, "cut.sh3f"));
}

TEST(Properties, ReadEscapesContinuedLinesAndEachSeparator) {
  EXPECT_THAT(ParseProperties("# a=1\r\n b = 20\\u20ac\r\nc:x\\\r\n   y\nd\\ e f\\"),
              UnorderedElementsAre(Pair("b", "20€"), Pair("c", "xy"), Pair("d e", "f")));
}

}  // namespace
}  // namespace diorama::assets
