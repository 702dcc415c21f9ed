#include "services/assets/added/add_models.h"

#include <csignal>
#include <future>
#include <regex>
#include <thread>

#include "common/mesh/glb.h"
#include "common/mesh/image.h"
#include "glm/geometric.hpp"
#include "platform/files/files.h"
#include "services/assets/added/conversion.h"
#include "services/assets/added/isolation.h"
#include "services/assets/handler.h"
#include "services/assets/import/file_source.h"
#include "services/assets/library/library.h"
#include "tests/services/assets/samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using absl::StatusCode;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

constexpr glm::vec3 kWardrobe(1.2F, 2.0F, 0.6F);

std::string Obj(glm::vec3 size = kWardrobe, const std::string& library = "") {
  return ObjOfBoxes({{glm::vec3(0), size}}, library);
}

MATCHER_P(HasSize, size, "") {
  *result_listener << arg.size().ShortDebugString();
  return glm::distance(FromMessage(arg.size()), size) < 0.003F;
}

class AddModelsTest : public testing::Test {
 protected:
  AddReport Add(const std::filesystem::path& path, const Description& defaults = {},
                const std::string& library = "studio") const {
    AddRequest request{{path}, library, defaults};
    v1::KnownName& wardrobe = *request.known.add_things();
    wardrobe.set_name("wardrobe");
    wardrobe.add_synonyms("armoire");
    *wardrobe.mutable_size() = ToMessage({1.3F, 2.05F, 0.6F});
    return AddModels(environment_, request).value();
  }

  absl::StatusOr<v1::ChooseModelsReply> Ask(const std::string& thing,
                                            const std::vector<std::string>& libraries,
                                            const std::vector<std::string>& licences = {}) const {
    v1::ChooseModelsRequest request;
    *request.add_things() = ThingOfSize(thing, {1.3F, 2.05F, 0.6F});
    request.mutable_filter()->mutable_libraries()->Add(libraries.begin(), libraries.end());
    request.mutable_filter()->mutable_licences()->Add(licences.begin(), licences.end());
    return Handler::Open(environment_, {}).value()->ChooseModels(request);
  }

  v1::Model Choose(const std::string& thing, const std::vector<std::string>& libraries = {},
                   const std::vector<std::string>& licences = {}) const {
    return Ask(thing, libraries, licences).value().choices(0).models(0);
  }

  bool HasTexture(const AddReport& report) const {
    const std::string glb = environment_.blobs->Get(report.added.at(0).model.hash()).value();
    return !ReadGlb(glb).value().parts[0].material.texture.empty();
  }

  ScratchFolder home_;
  ScratchFolder art_;
  Environment environment_ = home_.AsHome();
};

TEST_F(AddModelsTest, ReadsEachFormatAndGuessesOnlyWhatItDoesNotState) {
  const std::string obj = Obj({120, 60, 200});
  art_.Write("Wardrobe.OBJ", obj);
  int number = 0;  // Files of one name would be one model.
  for (const auto& [format, extension] : {std::pair("glb2", "glb"),
                                          {"gltf2", "gltf"},
                                          {"fbxa", "fbx"},
                                          {"collada", "dae"},
                                          {"stlb", "stl"}}) {
    ++number;
    for (const auto& [part, bytes] : Export(obj, format)) {
      art_.Write(part.empty() ? "wardrobe_" + std::to_string(number) + "." + extension
                              : "$blobfile." + part,
                 bytes);
    }
  }
  const AddReport report = Add(art_.path());
  EXPECT_THAT(report.refused, IsEmpty());
  EXPECT_THAT(report.added, SizeIs(6));
  for (const AddReport::Added& added : report.added) {
    // assimp's exporters say that Y is up, where the format can. Only FBX gets the units right.
    const bool is_guessed =
        added.model.id().ends_with(".OBJ") || added.model.id().ends_with(".stl");
    EXPECT_THAT(added.model, HasSize(is_guessed ? kWardrobe : glm::vec3(1.2F, 0.6F, 2)))
        << added.model.id();
    EXPECT_EQ(added.reading, is_guessed ? "cm, z up" : "cm, y up");
  }
  EXPECT_THAT(report.notes, AllOf(SizeIs(3), testing::Each(HasSubstr("the units that it states"))));
}

TEST_F(AddModelsTest, BelievesTheUnitsAndAxisThatAFormatStates) {
  const auto edited = [](glm::vec3 size, const char* format,
                         const std::vector<std::pair<std::string, std::string>>& edits) {
    std::string text = Export(Obj(size), format)[""];
    for (const auto& [from, to] : edits) {
      EXPECT_TRUE(std::regex_search(text, std::regex(from))) << from;
      text = std::regex_replace(text, std::regex(from), to);
    }
    return text;
  };
  // Low and long, and three times too big: a guess would tip it over and take it for feet.
  constexpr glm::vec3 kOdd(3.6F, 1.8F, 6);
  const glm::vec3 inches = glm::vec3(kOdd.x, kOdd.z, kOdd.y) / 0.0254F;
  art_.Write("wardrobe.glb", Export(Obj(kOdd), "glb2")[""]);
  art_.Write("wardrobe_2.dae",
             edited(inches, "collada", {{"Y_UP", "Z_UP"}, {R"(meter="1")", R"(meter="0.0254")"}}));
  const auto setting = [](const std::string& name, const std::string& value) {
    return std::pair("(\"" + name + "\",.*, *)[-0-9.]+", "$1 " + value);
  };
  const auto fbx =
      art_.Write("wardrobe_3.fbx",
                 edited(inches, "fbxa",
                        {setting("UpAxis", "2"), setting("FrontAxis", "1"),
                         setting("FrontAxisSign", "-1"), setting("UnitScaleFactor", "2.54")}));
  const AddReport report = Add(art_.path());
  ASSERT_THAT(report.added, SizeIs(3));
  for (const AddReport::Added& added : report.added) {
    EXPECT_THAT(added.model, HasSize(kOdd)) << added.model.id();
    EXPECT_EQ(added.reading, added.model.id().ends_with(".glb") ? "m, y up" : "in, z up");
  }
  // Saying what the file says changes nothing.
  for (const auto& file : {fbx, art_.path() / "wardrobe_2.dae"}) {
    EXPECT_THAT(Add(file, {.metres_per_unit = 0.0254F, .up = Up::kZ}).added.at(0).model,
                HasSize(kOdd));
  }
}

TEST_F(AddModelsTest, UsesAToyForTheThingThatItIsNamedFor) {
  const auto file = art_.Write("wardrobe.glb", Export(Obj(kWardrobe / 10.0F), "glb2")[""]);
  EXPECT_THAT(Add(file).added.at(0).model, HasSize(kWardrobe / 10.0F));
  EXPECT_EQ(Choose("wardrobe").source(), "studio/wardrobe.glb");
}

TEST_F(AddModelsTest, LeavesStandingAModelThatRestsOnItsOrigin) {
  const auto file = art_.Write("wardrobe.obj", ObjOfBoxes({{{-0.6F, 0, -1}, {0.6F, 0.6F, 1}}}));
  EXPECT_EQ(Add(file).added.at(0).reading, "m, y up");
}

TEST_F(AddModelsTest, KeepsNamesakesApartAndReplacesEachWithItsNextVersion) {
  const auto add = [&](const std::string& file, float height, const std::string& given = "") {
    art_.Write(file, Obj({1.2F, height, 0.6F}));
    const AddReport::Added added = Add(art_.path() / (given.empty() ? file : given)).added.at(0);
    return (added.replaced ? "replaced " : "added ") + added.model.id();
  };
  EXPECT_EQ(add("a/wardrobe.obj", 2), "added studio/wardrobe.obj");
  EXPECT_EQ(add("b/wardrobe.obj", 1.9F), "added studio/b/wardrobe.obj");
  EXPECT_EQ(add("old/b/wardrobe.obj", 1.8F), "added studio/b-2/wardrobe.obj");
  EXPECT_EQ(add("b/wardrobe.obj", 2.1F), "replaced studio/b/wardrobe.obj");
  EXPECT_EQ(add("old/b/wardrobe.obj", 2.2F, "old"), "replaced studio/b-2/wardrobe.obj");
  EXPECT_EQ(add("moved/wardrobe.obj", 2), "replaced studio/wardrobe.obj");
  EXPECT_EQ(add("moved/wardrobe.obj", 2.3F), "replaced studio/wardrobe.obj");
  // Its id has gone to another since.
  EXPECT_EQ(add("a/wardrobe.obj", 1.7F), "added studio/a/wardrobe.obj");
  const AddReport both =
      AddModels(environment_, {{art_.path() / "a", art_.path() / "b"}, "new"}).value();
  EXPECT_THAT(both.added, SizeIs(2));
  EXPECT_THAT(both.notes, ElementsAre(HasSubstr("new/wardrobe.obj came from another file")));
}

TEST_F(AddModelsTest, GivesBackTheFilesThatAModelWasAddedFrom) {
  const std::map<std::string, std::string> files = {
      {"Models/wardrobe.obj", Obj(kWardrobe, "a.mtl")},
      {"Models/a.mtl", "newmtl paint\nmap_Kd ../Textures/oak.png\nmap_Bump C:\\x\\bumps.tif\n"},
      {"Textures/oak.png", EncodePng(FilledImage(600, 4, glm::vec3(1)))},
      {"Textures/bumps.tif", "never decoded"}};
  for (const auto& [name, bytes] : files) art_.Write(name, bytes);
  EXPECT_THAT(Add(art_.path() / "Models/wardrobe.obj").added.at(0).model.originals(), SizeIs(4));
  const ScratchFolder out;
  ASSERT_THAT(ExportModels(environment_, {"studio"}, out.path()), IsOk());
  for (const auto& [name, bytes] : files) {
    EXPECT_EQ(ReadFile(out.path() / name, 1 << 20).value_or(""), bytes) << name;
  }
  out.Write("Models/a.mtl", "edited");
  EXPECT_THAT(ExportModels(environment_, {"studio"}, out.path()),
              FailsWith(StatusCode::kInvalidArgument, "a.mtl: is there and differs"));
}

TEST_F(AddModelsTest, FindsATextureInAnotherFolderCaseOrFormat) {
  const auto model = art_.Write("Models/wardrobe.obj", Obj(kWardrobe, "WARDROBE.MTL"));
  art_.Write("Textures/wood/Dark_Oak.png", EncodePng(FilledImage(4, 4, glm::vec3(1))));
  art_.Write("Models/dark_oak.dds", "no picture that can be read");
  for (const std::string name :
       {"D:\\Art\\dark_oak.psd", "../textures/WOOD/DARK_OAK.PNG", "dark_oak.dds", "Dark Oak.jpg"}) {
    art_.Write("Models/wardrobe.mtl", "newmtl paint\nmap_Kd " + name + "\n");
    EXPECT_TRUE(HasTexture(Add(art_.path()))) << name;
    EXPECT_TRUE(HasTexture(Add(model))) << name;
  }
  art_.Write("Models/wardrobe.mtl", "newmtl paint\nmap_Kd pine.png\n");
  art_.Write("Models/bed/bed.obj", Obj());
  art_.Write("Models/bed/maps/pine.png", EncodePng(FilledImage(4, 4, glm::vec3(1))));
  EXPECT_THAT(Add(model).notes, ElementsAre(HasSubstr("its texture \"pine.png\" was not found")));
}

TEST_F(AddModelsTest, PassesOverFilesThatAreAnothersHullOrCoarseCopy) {
  for (const char* name :
       {"Wardrobe_LOD0.obj", "Wardrobe_LOD1.obj", "UCX_Wardrobe.obj", "Bed_LOD1.obj"}) {
    art_.Write(name, Obj());
  }
  const AddReport report = Add(art_.path());
  EXPECT_THAT(report.added, SizeIs(2));
  EXPECT_THAT(report.notes, ElementsAre(HasSubstr("UCX_Wardrobe"), HasSubstr("Wardrobe_LOD1")));
  EXPECT_THAT(Add(art_.path(), {.keeps_helpers = true}).added, SizeIs(4));
}

TEST_F(AddModelsTest, LetsWhatTheUserSaysOutrankDetection) {
  const auto file = art_.Write("wardrobe.obj", Obj({120, 60, 200}));
  EXPECT_THAT(Add(file, {.metres_per_unit = 0.001F, .up = Up::kY, .turn = 90}).added.at(0).model,
              HasSize(glm::vec3(0.2F, 0.06F, 0.12F)));
}

TEST_F(AddModelsTest, PrefersAnAddedModelWithItsCreditUntilItIsRemoved) {
  const std::string version = Handler::Open(environment_, {}).value()->version();
  Add(art_.Write("OakWardrobe.obj", Obj()), {.author = "Ann", .licence = "CC-BY-NC-4.0"});
  const v1::Model model = Choose("wardrobe");
  EXPECT_EQ(model.source(), "studio/OakWardrobe.obj");
  EXPECT_EQ(model.credit().author(), "Ann");
  EXPECT_EQ(model.surfaces_size(), 1);
  EXPECT_NE(Handler::Open(environment_, {}).value()->version(), version);
  EXPECT_THAT(RemoveModels(environment_, {"studio", "other"}),
              FailsWith(StatusCode::kInvalidArgument, "\"other\""));
  EXPECT_EQ(RemoveModels(environment_, {"Studio"}).value(), 1);
  EXPECT_EQ(Handler::Open(environment_, {}).value()->version(), version);
}

TEST_F(AddModelsTest, UsesAModelThatIsNamedByASynonymOrInTwoWords) {
  for (const std::string file : {"Armoire.obj", "SM_OldWardRobe.obj"}) {
    Add(art_.Write(file, Obj()));
    EXPECT_EQ(Choose("wardrobe").source(), "studio/" + file);
    EXPECT_EQ(RemoveModels(environment_, {"studio"}).value(), 1);
  }
}

TEST_F(AddModelsTest, ChangesNothingWhenAModelIsAddedAgain) {
  const auto file = art_.Write("wardrobe.obj", Obj());
  Add(file);
  const std::string version = Handler::Open(environment_, {}).value()->version();
  EXPECT_TRUE(Add(file).added.at(0).replaced);
  EXPECT_EQ(Handler::Open(environment_, {}).value()->version(), version);
}

TEST_F(AddModelsTest, ChoosesAmongLibrariesAndLicencesAsAsked) {
  Add(art_.Write("wardrobe.obj", Obj()), {.licence = "CC-BY-NC-4.0"});
  EXPECT_TRUE(Choose("bookcase", {"studio"}).placeholder());
  EXPECT_FALSE(Choose("bookcase", {"studio", "builtin"}).placeholder());
  EXPECT_NE(Choose("wardrobe", {"builtin", "studio"}).credit().library(), "studio");
  EXPECT_EQ(Choose("wardrobe", {}, {"cc0"}).credit().licence(), "CC0-1.0");
  EXPECT_EQ(Choose("wardrobe", {}, {"CC-BY"}).credit().licence(), "CC-BY-3.0");
  EXPECT_THAT(Ask("bed", {"stdio"}), FailsWith(StatusCode::kInvalidArgument, "studio"));
  EXPECT_THAT(Ask("bed", {}, {"GPL"}), FailsWith(StatusCode::kInvalidArgument, "CC-BY-NC-4.0"));
}

TEST_F(AddModelsTest, FurnishesFromAddedModelsWithNoOtherLibraryInstalled) {
  environment_.folders.furniture = home_.path() / "none";
  Add(art_.Write("wardrobe.obj", Obj()));
  EXPECT_EQ(Choose("wardrobe").source(), "studio/wardrobe.obj");
}

TEST_F(AddModelsTest, GivesAGameItsOwnPrefabsAtTheirOwnSizes) {
  const AddReport report =
      Add(art_.Write("art.csv",
                     "\xef\xbb\xbfOur props\r\nName;Prefab;Width;Height;Depth\r\n"
                     "Wardrobe;Props/W#1;1;1,9;0.5\r\nbed;;1;1;1\r\n"));
  EXPECT_THAT(report.refused, ElementsAre(HasSubstr("art.csv:4: needs a file, or else a prefab")));
  const v1::Model model = Choose("wardrobe", {"studio"});
  EXPECT_EQ(model.prefab(), "Props/W#1");
  EXPECT_THAT(model, HasSize(glm::vec3(1, 1.9F, 0.5F)));
  EXPECT_FALSE(model.placeholder());
  EXPECT_THAT(Choose("wardrobe").prefab(), IsEmpty());
}

TEST_F(AddModelsTest, RefusesAManifestWithAMisspeltColumnAndPassesOverTheUsersOwn) {
  const auto add = [&](const std::string& column) {
    return Add(art_.Write("art.csv",
                          "name,prefab,width,height,depth," + column + "\nwardrobe,w,1,2,1,9\n"));
  };
  for (const auto& [given, meant] :
       {std::pair("Unit", "units"), {"trun (deg)", "turn"}, {"licnce", "licence"}}) {
    const AddReport report = add(given);
    EXPECT_THAT(report.added, IsEmpty()) << given;
    EXPECT_THAT(report.refused, ElementsAre(HasSubstr(std::string("art.csv: has the column \"") +
                                                      given + "\"; did you mean \"" + meant)));
  }
  for (const char* own : {"price", "weight"}) EXPECT_THAT(add(own).added, SizeIs(1)) << own;
}

TEST_F(AddModelsTest, ReadsAZipByItsManifest) {
  WriteZip(art_.path() / "pack.zip",
           {{"pack/models.csv",
             "file,name,style,licence,units\nm\\a.obj,\"armoire, closet\",medieval,MIT,ft\n"},
            {"pack/m/a.obj", Obj({4, 6, 2}, "a.mtl")},
            {"pack/m/a.mtl", "newmtl paint\nmap_Kd ../textures/oak.png\n"},
            {"pack/textures/oak.png", EncodePng(FilledImage(4, 4, glm::vec3(1)))},
            {"pack/m/unlisted.obj", Obj()},
            {"__MACOSX/._a.obj", "junk"}});
  const AddReport report = Add(art_.path() / "pack.zip");
  EXPECT_THAT(report.refused, IsEmpty());
  ASSERT_THAT(report.added, SizeIs(1));
  const v1::StoredModel& model = report.added[0].model;
  EXPECT_THAT(model.names(), ElementsAre("armoire", "closet", "wardrobe"));
  EXPECT_EQ(model.credit().licence(), "MIT");
  EXPECT_THAT(model, HasSize(glm::vec3(4, 6, 2) * 0.3048F));
  EXPECT_TRUE(HasTexture(report));
}

TEST_F(AddModelsTest, ReadsASweetHomeLibraryByItsCatalog) {
  WriteZip(art_.path() / "shop.sh3f",
           {{"PluginFurnitureCatalog.properties",
             "license=Public "
             "domain\nname#1=Locker\nmodel#1=/a.obj\nwidth#1=40\nheight#1=180\ndepth#1=50"},
            {"a.obj", Obj()}});
  const v1::StoredModel model = Add(art_.path() / "shop.sh3f").added.at(0).model;
  EXPECT_THAT(model.names(), ElementsAre("locker"));
  EXPECT_THAT(model, HasSize(glm::vec3(0.4F, 1.8F, 0.5F)));
  EXPECT_EQ(model.credit().licence(), "CC0-1.0");
}

TEST_F(AddModelsTest, RefusesBrokenAndHugeModelsByNameAndAddsTheRest) {
  art_.Write("a_cut.glb", Export(Obj(), "glb2")[""].substr(0, 300));
  art_.Write("b_empty.fbx", "");
  std::filesystem::resize_file(art_.Write("c_huge.obj", ""), kMaxModelFileBytes + 1);
  art_.Write("d_point.obj", Obj(glm::vec3(0)));
  art_.Write("e_pack.zip", "PK");
  art_.Write("wardrobe.obj", Obj());
  const AddReport report = Add(art_.path());
  EXPECT_THAT(report.refused, ElementsAre(HasSubstr("a_cut.glb: "), HasSubstr("b_empty.fbx: "),
                                          HasSubstr("c_huge.obj"), HasSubstr("d_point.obj: "),
                                          HasSubstr("e_pack.zip: ")));
  EXPECT_THAT(report.added, SizeIs(1));
  EXPECT_THAT(Add(art_.path() / "none.glb").refused, ElementsAre(HasSubstr("no such file")));
}

TEST_F(AddModelsTest, ReadsNothingOutsideTheFolderOrArchive) {
  const auto picture = art_.Write("secret.png", EncodePng(FilledImage(4, 4, glm::vec3(1))));
  const auto model = art_.Write("in/wardrobe.obj", Obj(kWardrobe, "a.mtl"));
  std::filesystem::create_symlink(picture, art_.path() / "in/link.png");
  art_.Write("Pictures/holiday.png", EncodePng(FilledImage(4, 4, glm::vec3(1))));
  std::filesystem::create_directory_symlink(art_.path() / "Pictures", art_.path() / "textures");
  for (const std::string& path : std::vector<std::string>{
           picture, "../secret.png", "link.png", "../Pictures/holiday.png", "holiday.png"}) {
    art_.Write("in/a.mtl", "newmtl paint\nmap_Kd " + path + "\n");
    EXPECT_FALSE(HasTexture(Add(model))) << path;
  }
  art_.Write("bed.obj", Obj());
  EXPECT_THAT(Add(art_.Write("in/list.csv", "name,file\nbed,../bed.obj\n")).refused,
              ElementsAre(AllOf(HasSubstr("list.csv:2"), HasSubstr("leads outside"))));
  WriteZip(art_.path() / "in/up.zip", {{"../chair.obj", Obj()}});
  EXPECT_THAT(Add(art_.path() / "in/up.zip").added, IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(art_.path() / "chair.obj"));
}

TEST_F(AddModelsTest, RefusesALibraryNameThatIsTakenOrNotPlain) {
  for (const char* name : {"", "a/b", "scopia", "polyhaven"}) {
    EXPECT_THAT(AddModels(environment_, {.library = name}),
                FailsWith(StatusCode::kInvalidArgument, "the library's name"));
  }
}

TEST_F(AddModelsTest, LosesNeitherOfTwoAdditionsAtOnce) {
  const auto list = art_.Write("art.csv", "name,prefab,size\nwardrobe,w,1x2x0.6\n");
  auto other = std::async(std::launch::async, [&] { return Add(list, {}, "one"); });
  Add(list, {}, "two");
  other.wait();
  EXPECT_THAT(Choose("wardrobe", {"one", "two"}).source(), StartsWith("one/"));
}

TEST(FrameDetection, ScalesAModelInNoKnownUnitToItsTypicalSize) {
  EXPECT_NEAR(DetectFrame(kWardrobe / 8.0F, Up::kY, {}, kWardrobe).metres_per_unit, 8, 1e-4);
  EXPECT_EQ(DetectFrame(kWardrobe / 0.025F, Up::kY, {}, kWardrobe).metres_per_unit, 0.0254F);
  EXPECT_EQ(DetectFrame({700, 900, 300}, Up::kZ, {}, std::nullopt).metres_per_unit, 0.001F);
}

TEST(NameFromPath, FindsTheThingAmongAnExportersWords) {
  EXPECT_EQ(NameFromPath("props/SM_OfficeChair_02_LOD0.fbx"), "office chair");
  EXPECT_EQ(NameFromPath("TVStand-final (1).glb"), "tv stand");
  EXPECT_EQ(NameFromPath("café table/source/scene.gltf"), "café table");
  EXPECT_EQ(NameFromPath("001.obj"), "");
}

TEST(Isolation, SurvivesWorkThatDiesOrHangs) {
  EXPECT_THAT(RunIsolated([] { return std::to_string(std::raise(SIGKILL)); }),
              FailsWith(StatusCode::kInvalidArgument, "is broken"));
  const auto hang = [] {
    std::this_thread::sleep_for(std::chrono::seconds(30));
    return "";
  };
  EXPECT_THAT(RunIsolated(hang, std::chrono::milliseconds(20)),
              FailsWith(StatusCode::kInvalidArgument, "takes over 0.02 s"));
}

}  // namespace
}  // namespace diorama::assets
