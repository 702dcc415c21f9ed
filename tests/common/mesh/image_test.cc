#include "common/mesh/image.h"

#include <cstdlib>

#include "common/look_words.h"
#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/mesh/textures.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

TEST(Image, SurvivesPngWithOrWithoutAlpha) {
  Image image = FilledImage(3, 2, {0.2F, 0.4F, 1});
  EXPECT_EQ(DecodeImage(EncodePng(image)).value().rgba, image.rgba);
  image.at(2, 1)[3] = 7;
  EXPECT_EQ(DecodeImage(EncodePng(image)).value().rgba, image.rgba);
}

TEST(Image, RefusesWhatIsNoImageOrTooLarge) {
  EXPECT_THAT(DecodeImage("hello"), FailsWith(absl::StatusCode::kDataLoss, "not an image"));
  EXPECT_THAT(DecodeImage(EncodePng(FilledImage(kMaxImageSide + 1, 1, {0, 0, 0}))),
              FailsWith(absl::StatusCode::kDataLoss, "too large"));
}

TEST(Colour, IsSixHexDigitsAfterAHash) {
  EXPECT_EQ(ParseSrgb("#FF8000"), Srgb(0xff8000));
  for (const char* text : {"", "ff8000", "#f80", "#ff800g", "#-f8000"})
    EXPECT_FALSE(ParseSrgb(text));
}

TEST(TextImage, FitsLongAndShortTextInsideItsBorder) {
  const std::string font = ReadFile(FoldersFromEnvironment().font, 1 << 24).value();
  for (const char* text : {"W", "crème brûlée torch with a very long name"}) {
    const Image image = TextImage(text, font).value();
    int inked = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (image.at(x, y)[0] > 128) continue;
        ++inked;
        ASSERT_TRUE(x > 2 && y > 2 && x < image.width - 3 && y < image.height - 3) << text;
      }
    }
    EXPECT_GT(inked, 1500) << text;
  }
  EXPECT_THAT(TextImage("a", "no font"), FailsWith(absl::StatusCode::kDataLoss, "TrueType"));
}

// The summed difference between two columns, or two rows.
int Step(const Image& image, int a, int b, bool rows) {
  int sum = 0;
  for (int i = 0; i < image.width; ++i) {
    sum += std::abs((rows ? image.at(i, a) : image.at(a, i))[1] -
                    (rows ? image.at(i, b) : image.at(b, i))[1]);
  }
  return sum;
}

TEST(Textures, RepeatWithNoSeamSharperThanTheirOwnLines) {
  for (const std::string_view name : TextureNames()) {
    const Image image = DecodeImage(MakeTexture(name)->material.texture).value();
    for (const bool rows : {false, true}) {
      int sharpest = 0;
      for (int i = 1; i < image.width; ++i)
        sharpest = std::max(sharpest, Step(image, i - 1, i, rows));
      EXPECT_LE(Step(image, image.width - 1, 0, rows), 1.3 * sharpest + image.width) << name;
    }
  }
}

TEST(Textures, AreTheMaterialsThatALookMayName) {
  EXPECT_THAT(LookWords("floor"), testing::UnorderedElementsAreArray(TextureNames()));
}

glm::vec3 MeanColour(const Material& material) {
  const Image mean = ResizeImage(DecodeImage(material.texture).value(), 1, 1);
  const glm::vec3 srgb = glm::vec3(mean.rgba[0], mean.rgba[1], mean.rgba[2]) / 255.0F;
  return LinearToSrgb(SrgbToLinear(srgb) * glm::vec3(material.colour));
}

TEST(Textures, HaveJointsThatLieDeepDarkAndRough) {
  const Material brick = MakeTexture("brick")->material;
  const Image normals = DecodeImage(brick.normal_map).value();
  const Image surface = DecodeImage(brick.surface_map).value();
  // The first course lies between rows 0 and a 24th of the side, and this column has no joint.
  const int x = normals.width / 16;
  const int middle = normals.height / 48;
  EXPECT_GT(normals.at(x, 1)[1], 140) << "a brick's upper edge faces up";
  EXPECT_LT(normals.at(x, normals.height - 2)[1], 116);
  EXPECT_LT(surface.at(x, 0)[0] + 20, surface.at(x, middle)[0]);
  EXPECT_GT(surface.at(x, 0)[1], surface.at(x, middle)[1]);
}

TEST(Textures, DarkenWithWearButNotWithALittle) {
  const Material fresh = MakeTexture("paint")->material;
  EXPECT_TRUE(MakeWornTexture("paint", {}, 0.1F, true)->material.texture == fresh.texture);
  EXPECT_LT(MeanColour(MakeWornTexture("paint", {}, 1, true)->material).g,
            MeanColour(fresh).g - 0.1);
}

TEST(Textures, ShareOnePaintingBetweenNearColoursThatNoGreyCanGive) {
  const Material one = MakeTexture("brick", Srgb(0x9e5c45))->material;
  const Material other = MakeTexture("brick", Srgb(0x9d5d46))->material;
  EXPECT_TRUE(one.texture == other.texture);
  EXPECT_GT(one.colour.r, other.colour.r);
}

TEST(Textures, AverageTheColourAskedFor) {
  for (const char* name : {"wood", "fabric", "stone", "planks", "carpet", "paint"}) {
    const glm::vec3 mean = 255.0F * MeanColour(MakeTexture(name, Srgb(0x6080a0))->material);
    EXPECT_NEAR(mean.r, 0x60, 8) << name;
    EXPECT_NEAR(mean.b, 0xa0, 9) << name;
  }
  EXPECT_FALSE(MakeTexture("moonbeam"));
}

}  // namespace
}  // namespace diorama
