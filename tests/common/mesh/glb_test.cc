#include "common/mesh/glb.h"

#include "common/mesh/image.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

MeshPart Triangle() {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
          .normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
          .uvs = {{0, 0}, {1, 0}, {0, 1}},
          .indices = {0, 1, 2}};
}

TEST(Glb, ReadsBackWhatWasWritten) {
  MeshPart part = Triangle();
  part.material = {.name = "leaf",
                   .colour = {0.1F, 0.2F, 0.3F, 0.5F},
                   .texture = EncodePng(FilledImage(2, 2, {1, 0, 0})),
                   .texture_has_alpha = true,
                   .metallic = 0.25F,
                   .roughness = 0.6F,
                   .emission = {1, 0.5F, 0}};
  const std::string bytes = WriteGlb({{part, Triangle()}});
  const Mesh read = ReadGlb(bytes).value();
  ASSERT_EQ(read.parts.size(), 2);
  EXPECT_EQ(read.parts[0].positions, part.positions);
  EXPECT_EQ(read.parts[0].uvs, part.uvs);
  EXPECT_EQ(read.parts[0].material.colour, part.material.colour);
  EXPECT_EQ(read.parts[0].material.texture, part.material.texture);
  EXPECT_TRUE(read.parts[0].material.texture_has_alpha);
  EXPECT_EQ(WriteGlb(read), bytes);
}

TEST(Glb, KeepsANameThatLooksLikeJson) {
  MeshPart part = Triangle();
  part.material.name = "a\",\\\"b\":\n\x01\x1f}";
  EXPECT_EQ(ReadGlb(WriteGlb({{part}})).value().parts.at(0).material.name, part.material.name);
}

TEST(Glb, KeepsIndicesOverSixteenBits) {
  MeshPart part;
  part.positions.resize(70'000);
  part.indices = {0, 65'535, 69'999};
  EXPECT_EQ(ReadGlb(WriteGlb({{part}})).value().parts.at(0).indices, part.indices);
}

TEST(Glb, MendsWhatTheValidatorWouldRefuse) {
  MeshPart part = Triangle();
  part.normals = {{0, 0, 2}, {0, 0, 0}, {0, 0, 1}};
  part.material = {.name = "ch\xeane", .colour = {2, -1, 0.5F, 1}};
  const Mesh read = ReadGlb(WriteGlb({{MeshPart(), part}})).value();
  ASSERT_EQ(read.parts.size(), 1);
  EXPECT_EQ(read.parts[0].normals, (std::vector<glm::vec3>{{0, 0, 1}, {0, 1, 0}, {0, 0, 1}}));
  EXPECT_EQ(read.parts[0].material.colour, glm::vec4(1, 0, 0.5F, 1));
}

TEST(Glb, RefusesAFileThatIsCutShortOrPointsOutsideItself) {
  const auto is_damaged = FailsWith(absl::StatusCode::kDataLoss, "damaged");
  const std::string bytes = WriteGlb({{Triangle()}});
  for (size_t size = 0; size < bytes.size(); size += 7) {
    EXPECT_THAT(ReadGlb(bytes.substr(0, size)), is_damaged);
  }
  MeshPart part = Triangle();
  part.indices[2] = 3;
  EXPECT_THAT(ReadGlb(WriteGlb({{part}})), is_damaged);
}

}  // namespace
}  // namespace diorama
