#include "services/renderer/texture_folder.h"

#include <fstream>

#include "common/mesh/textures.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace diorama::renderer {
namespace {

TEST(TextureFolder, KeepsAPaintingForAnotherProcessUnlessItIsDamaged) {
  const ScratchFolder folder;
  std::string key;
  const auto shelf = std::make_shared<TextureShelf>(*OpenTextureFolder(folder.path()));
  shelf->find = [&](const std::string& asked) { return (key = asked, ""); };
  UseTextureShelf(shelf);
  // A grey that no other test paints.
  const std::string painted = MakeTexture("cork", glm::vec3(0.9371F))->material.texture;

  const auto later = OpenTextureFolder(folder.path());
  EXPECT_NE(later->find(key).find(painted), std::string::npos);
  EXPECT_EQ(later->find(key + " "), "");
  std::ofstream(std::filesystem::directory_iterator(folder.path())->path(), std::ios::app) << "x";
  EXPECT_EQ(later->find(key), "");
}

}  // namespace
}  // namespace diorama::renderer
