#include <algorithm>
#include <numbers>
#include <string>

#include "common/mesh/image.h"
#include "common/status.h"
#include "glm/geometric.hpp"
#include "gtest/gtest.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "services/assets/recipes/recipe_book.h"
#include "tests/services/assets/recipes/measures.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using ::testing::ElementsAre;
constexpr auto kInvalid = absl::StatusCode::kInvalidArgument;
constexpr float kPi = std::numbers::pi_v<float>;

absl::StatusOr<std::unique_ptr<RecipeBook>> Book(const std::string& text,
                                                 const std::string& font = "") {
  return RecipeBook::Parse({{"test.recipe", "format: 1\n" + text}}, font);
}

// Builds a one-metre recipe whose body starts on line 3.
absl::StatusOr<Mesh> Build(const std::string& body, int variant = 0, const std::string& font = "") {
  ASSIGN_OR_RETURN(const auto book,
                   Book("recipe thing | size 1 1 1 | variants 3\n  " + body, font));
  return book->Build(0, {glm::vec3(1.0F), variant});
}

// What `body` draws in other colours within a white cube, which keeps the model from being fitted.
Measures Inside(const std::string& body, int variant = 0) {
  absl::StatusOr<Mesh> mesh = Build("box #fff\n  " + body, variant);
  EXPECT_THAT(mesh, IsOk());
  if (!mesh.ok()) return {};
  mesh->parts.erase(mesh->parts.begin());
  return Measure(*mesh);
}

void ExpectBox(const Measures& found, glm::vec3 low, glm::vec3 high) {
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(found.low[axis], low[axis], 0.002) << "axis " << axis;
    EXPECT_NEAR(found.high[axis], high[axis], 0.002) << "axis " << axis;
  }
}

TEST(RecipeBook, ListsWhatAHeadingSays) {
  const auto book =
      Book("recipe Bar  Stool, stool | style retro diner | size .4 .8 .3 | variants 2 | set bar\n");
  ASSERT_THAT(book, IsOk());
  const Listing* recipe = &(*book)->listings().at(0);
  EXPECT_EQ(recipe->id, "recipes/bar stool/retro");
  EXPECT_THAT(recipe->names, ElementsAre("bar stool", "stool"));
  EXPECT_THAT(recipe->styles, ElementsAre("retro", "diner"));
  EXPECT_EQ(recipe->size, glm::vec3(0.4F, 0.8F, 0.3F));
  EXPECT_EQ(recipe->variants, 2);
  EXPECT_EQ(recipe->set, "bar");
}

TEST(RecipeBook, ReadsAFileWithAByteOrderMarkTabsAndWindowsLineEnds) {
  const auto book = RecipeBook::Parse(
      {{"a",
        "\xEF\xBB\xBF# Title\r\nformat: 1\r\n\r\nrecipe a | size 1 1 1\r\n\tmx\r\n\r\n"
        "\t\tbox #f00 ^.02\r\n"}});
  ASSERT_THAT(book, IsOk());
  EXPECT_EQ(Measure((*book)->Build(0, {{1, 1, 1}}).value()).triangles, 24);
}

TEST(RecipeBook, LetsAFileKeepItsOwnPartsAndReplaceAnEarlierRecipe) {
  const auto book =
      RecipeBook::Parse({{"a", "format: 1\npart p\n  box #f00\nrecipe r | size 1 1 1\n  p\n"},
                         {"b", "format: 1\npart p\n  box #00f\nrecipe r | size 2 2 2\n  p\n"}});
  ASSERT_THAT(book, IsOk());
  ASSERT_EQ((*book)->listings().size(), 1);
  const Mesh mesh = (*book)->Build(0, {{1, 1, 1}}).value();
  EXPECT_EQ(mesh.parts[0].material.colour, glm::vec4(0, 0, 1, 1));
}

TEST(RecipeBook, ChangesAFingerprintOnlyWithWhatTheRecipeUses) {
  const auto fingerprint = [](const std::string& used, const std::string& unused) {
    const auto book = Book("material a " + used + "\nmaterial b " + unused +
                           "\npalette some a\npart p m=some\n  box m\n"
                           "recipe r | size 1 1 1\n  p\n")
                          .value();
    return book->Fingerprint(0);
  };
  EXPECT_EQ(fingerprint("#111", "#222"), fingerprint("#111", "#333"));
  EXPECT_NE(fingerprint("#111", "#222"), fingerprint("#333", "#222"));
}

TEST(Recipe, FillsExactlyTheSizeAskedForAndStandsOnTheOrigin) {
  const auto book = Book("recipe r | size 1 1 1\n  ball #f00 3~.2 2~.2 5~.2\n").value();
  const Measures found = Measure(book->Build(0, {{2, 0.5F, 3}}).value());
  EXPECT_EQ(found.low, glm::vec3(-1, 0, -1.5F));
  EXPECT_EQ(found.high, glm::vec3(1, 0.5F, 1.5F));
}

TEST(Recipe, ReadsEveryFormOfSpan) {
  ExpectBox(Inside("box #f00 .4 .4 _"), {-0.2, 0, -0.5}, {0.2, 0.4, 0.5});
  ExpectBox(Inside("box #f00 -.1:.3 .6: :0"), {-0.1, 0.6, -0.5}, {0.3, 1, 0});
  ExpectBox(Inside("box #f00 .2~.2 ~.2 B+.1^.3"), {0.1, 0.4, -0.4}, {0.3, 0.6, -0.1});
  ExpectBox(Inside("box #f00 ^.1 ^-.1 0^-.2"), {-0.5, 0.9, -0.2}, {-0.4, 1, 0});
  EXPECT_EQ(Inside("box #f00 .3:.1").triangles, 0);
}

TEST(Recipe, EvaluatesExpressionsByPrecedenceAndVariant) {
  EXPECT_NEAR(Inside("let a=2 b=a+1\n  box #f00 _ (1+a*b-8/4%3)/10").high.y, 0.5, 0.002);
  EXPECT_NEAR(Inside("box #f00 _ if(1<2&&2!=2||0, .9, max(.1, sin(30)))").high.y, 0.5, 0.002);
  EXPECT_NEAR(Inside("box #f00 _ by(heights)\npalette heights .1 .2 .3", 4).high.y, 0.2, 0.002);
  EXPECT_NEAR(Inside("if 0 | box #f00\n  elif 1 | box #f00 _ .3\n  else | box #f00").high.y, 0.3,
              0.002);
}

TEST(Recipe, MakesClosedShapesThatFaceOutwardEvenInAMirror) {
  const std::vector<std::pair<std::string, float>> volumes = {
      {"box #f00", 1},
      {"box #f00 r=.5", kPi / 6},
      {"box #f00 top=0", 1.0F / 3},
      {"cylx #f00", kPi / 4},
      {"cylz #f00 hole=.5", kPi * 3 / 16},
      {"ball #f00", kPi / 6},
      {"dome #f00", kPi / 6},
      {"lathe #f00 _ _ _ 1,0 0,1", kPi / 12},
      {"prismx #f00 _ _ _ 0,0 0,1 .5,1 .5,.5 1,.5 1,0", 0.75},
      {"slab #f00 r=.5", kPi / 4},
      {"arch #f00", 0.5F + kPi / 8},
      {"tube #f00 .2 -.3,.2,0 .3,.2,0 .3,.6,0 sides=4", 0.04}};
  for (const auto& [shape, volume] : volumes) {
    const Measures found = Inside("mx " + shape);
    EXPECT_NEAR(found.volume / 2, volume, volume * 0.12) << shape;
    EXPECT_EQ(found.misshaded, 0) << shape;
    EXPECT_TRUE(found.well_formed) << shape;
  }
}

TEST(Recipe, DividesTurnsAndPassesBoxesToParts) {
  ExpectBox(Inside("cols 4 gap=.2 | if i==1 | box #f00"), {-0.2, 0, -0.5}, {-0.1, 1, 0.5});
  ExpectBox(Inside("rows 3 size=.1 | if j==n-1 | box #f00"), {-0.5, 0.9, -0.5}, {0.5, 1, 0.5});
  ExpectBox(Inside("front .4 .2 face=right\npart front m=#f00 t=D/4\n  box m _ _ ^-t"),
            {0.1, 0, -0.5}, {0.2, 0.2, 0.5});
  EXPECT_EQ(Inside("pack .24 .24 | box #f00 r=0 ; box #0f0 _ .1").triangles, 4 * 24);
}

TEST(Recipe, LiftsALaterFaceClearOfOneInItsPlaneEvenWhenTilted) {
  for (const std::string tilt : {"0", "25"}) {
    const Mesh mesh = Build("in .5 ~.5 .5 rx=" + tilt + " | box #f00 ; flat #0f0\n  flat #fff\n" +
                            "  flat #fff face=back")
                          .value();
    const glm::vec3 front = mesh.parts[1].normals[0];
    float box_front = -1;
    for (const glm::vec3 p : mesh.parts[0].positions) {
      box_front = std::max(box_front, glm::dot(p, front));
    }
    const float lift = glm::dot(mesh.parts[1].positions[0], front) - box_front;
    EXPECT_GT(lift, 0.0002) << tilt;
    EXPECT_LT(lift, 0.002) << tilt;
  }
}

TEST(Recipe, GivesTheSameMeshForAVariantAndAnotherForTheNext) {
  const std::string body = "pack .02 .2 | box any(#f00,#0f0) _ rand(.5,1)";
  EXPECT_EQ(Build(body, 1)->parts[0].positions, Build(body, 1)->parts[0].positions);
  EXPECT_NE(Build(body, 1)->parts[0].positions, Build(body, 2)->parts[0].positions);
}

TEST(Recipe, PaintsAPictureInOrderAndLeavesTheRestClear) {
  const Mesh mesh = Build("box #fff\n  picture px=16 | flat #f00 _ .5 ; flat #00f :0 .5").value();
  ASSERT_EQ(mesh.parts.size(), 2);
  EXPECT_TRUE(mesh.parts[1].material.texture_has_alpha);
  const Image image = DecodeImage(mesh.parts[1].material.texture).value();
  const auto pixel = [&](int x, int y) { return std::vector(image.at(x, y), image.at(x, y) + 4); };
  EXPECT_THAT(pixel(3, 12), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(pixel(12, 12), ElementsAre(255, 0, 0, 255));
  EXPECT_EQ(pixel(8, 3)[3], 0);
}

TEST(Recipe, LettersASignWhenThereIsAFont) {
  const std::string body = "box #fff\n  text #000 \"A | B\"";
  const std::string font = ReadFile(FoldersFromEnvironment().font, 16 << 20).value();
  EXPECT_TRUE(Build(body, 0, font).value().parts.at(1).material.texture_has_alpha);
  EXPECT_EQ(Build(body).value().parts.size(), 1);
}

TEST(Recipe, KeepsLetteringReadableInAMirror) {
  const std::string font = ReadFile(FoldersFromEnvironment().font, 16 << 20).value();
  const Mesh mesh = Build("box #fff\n  mz text #000 \"AB\"", 0, font).value();
  int corners = 0;
  for (const MeshPart& part : mesh.parts) {
    for (size_t i = 0; i < part.uvs.size() && part.material.texture_has_alpha; ++i, ++corners) {
      // The reader's right is +X before the model, and -X behind it.
      EXPECT_EQ(part.uvs[i].x > 0.5F, part.positions[i].x * part.normals[i].z > 0);
    }
  }
  EXPECT_EQ(corners, 8);
}

TEST(Recipe, NamesTheLineAndTheFaultOfABadStatement) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"bax #f00", "3: \"bax\" is no statement"},
      {"box #fff\n\n  box oak", "5: \"oak\" is no variable"},
      {"box", "3: \"box\" needs a material"},
      {"box .5", "3: a number or text stands where a material"},
      {"box #ff", "3: a colour is #rgb"},
      {"box #fff 1/0", "3: a number is over a million, or comes of dividing by zero"},
      {"box #fff (1", "3: a \"(\" has no"},
      {"box #fff 2w", "3: cannot read \"2w\""},
      {"box #fff _ _ _ 4", "3: \"box\" has no use for \"4\""},
      {"box #fff round=1", "3: \"box\" has no option \"round\""},
      {"box #fff face=west", "3: face= and axis= take"},
      {"box #fff\n    box #000", "3: \"box\" takes no block"},
      {"cols 2 |", "3: the line ends"},
      {"prism #fff _ _ _ 0,0 1,1", "3: \"prism\" needs 3 to 256 points"},
      {"tube #fff .1 0,0 1,1", "3: \"0,0\" should be a point, x,y,z"},
      {"box m\nmaterial m #fff texture=fur", "4: \"fur\" is no texture"},
      {"let a=1", "2: the recipe draws nothing"},
      {"flat #fff", "2: the recipe draws nothing solid"}};
  for (const auto& [body, words] : faults) {
    EXPECT_THAT(Build(body), FailsWith(kInvalid, "test.recipe:" + words)) << body;
  }
}

TEST(RecipeBook, NamesTheLineAndTheFaultOfABadHeading) {
  EXPECT_THAT(RecipeBook::Parse({{"a", "format: 2"}}), FailsWith(kInvalid, "a:1: the first line"));
  EXPECT_THAT(Book("recipe r"), FailsWith(kInvalid, ":2: add \"| size W H D\""));
  EXPECT_THAT(Book("recipe r | size 1 nan 1"), FailsWith(kInvalid, ":2: add \"| size"));
  EXPECT_THAT(Book("recipe r | colour red"), FailsWith(kInvalid, ":2: \"colour red\" should be"));
  EXPECT_THAT(Book("box #fff"), FailsWith(kInvalid, ":2: start with recipe"));
  EXPECT_THAT(Book("part p\npart p"), FailsWith(kInvalid, ":3: line 2 already defines"));
}

TEST(Recipe, StopsAtItsLimits) {
  EXPECT_THAT(Build("thing"), FailsWith(kInvalid, "does a part use itself?"));
  EXPECT_THAT(Build("box a\nmaterial a a"), FailsWith(kInvalid, "nest over 48 deep"));
  EXPECT_THAT(Build("for 5000 | box #fff"), FailsWith(kInvalid, "over 1,000 times"));
  EXPECT_THAT(Build("for 999 | for 999 | for 999"), FailsWith(kInvalid, "2,000,000 steps"));
  EXPECT_THAT(Build("for 999 | ball #fff sides=64"), FailsWith(kInvalid, "300,000 triangles"));
  const auto book = Book("recipe r | size 1 1 1\n  box #fff").value();
  EXPECT_THAT(book->Build(0, {{1, 0, 1}}), FailsWith(kInvalid, "each side"));
}

}  // namespace
}  // namespace diorama::assets
