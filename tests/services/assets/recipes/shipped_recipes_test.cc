#include <algorithm>
#include <filesystem>
#include <map>

#include "gtest/gtest.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "services/assets/recipes/recipe_book.h"
#include "tests/services/assets/recipes/measures.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

// Stocked shelving comes nearest; a room holds a few dozen different models.
constexpr size_t kTriangleBudget = 8000;

std::vector<RecipeFile> ShippedFiles() {
  std::vector<RecipeFile> files;
  const std::filesystem::path folder = FoldersFromEnvironment().data / "assets/recipes";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    files.push_back({entry.path().filename(), ReadFile(entry.path(), 4 << 20).value()});
  }
  std::ranges::sort(files, {}, &RecipeFile::path);
  return files;
}

std::unique_ptr<RecipeBook> ShippedBook() {
  const std::string font = ReadFile(FoldersFromEnvironment().font, 16 << 20).value();
  return RecipeBook::Parse(ShippedFiles(), font).value();
}

void ExpectBuilds(const RecipeBook& book, const Listing& recipe, glm::vec3 size, int variant,
                  size_t budget, int era = -1, const std::vector<std::string>& kinds = {}) {
  SCOPED_TRACE(recipe.id + " variant " + std::to_string(variant) + " era " + std::to_string(era));
  const absl::StatusOr<Mesh> mesh =
      book.Build(&recipe - book.listings().data(),
                 {.size = size, .variant = variant, .era = era, .kinds = kinds});
  ASSERT_THAT(mesh, IsOk());
  const Measures found = Measure(*mesh);
  EXPECT_TRUE(found.well_formed);
  EXPECT_LE(found.triangles, budget);
  EXPECT_EQ(found.low, size * glm::vec3(-0.5F, 0, -0.5F));
  EXPECT_EQ(found.high, size * glm::vec3(0.5F, 1, 0.5F));
}

TEST(ShippedRecipes, BuildInEveryVariantWithinTheTriangleBudget) {
  const auto book = ShippedBook();
  EXPECT_GT(book->listings().size(), 250);
  for (const Listing& recipe : book->listings()) {
    for (int variant = 0; variant < recipe.variants; ++variant) {
      ExpectBuilds(*book, recipe, recipe.size, variant, kTriangleBudget);
    }
  }
}

TEST(ShippedRecipes, BuildStretchedAndShrunk) {
  const auto book = ShippedBook();
  for (const Listing& recipe : book->listings()) {
    ExpectBuilds(*book, recipe, recipe.size * glm::vec3(2, 1.15F, 1.3F), 0, 3 * kTriangleBudget);
    ExpectBuilds(*book, recipe, recipe.size * glm::vec3(0.5F, 0.7F, 0.6F), 1, kTriangleBudget);
  }
}

// Recipes share their parts, so a quarter of the eras for each covers them all many times over.
TEST(ShippedRecipes, BuildInTheirErasAndKinds) {
  constexpr int kStep = 4;
  const auto book = ShippedBook();
  int turn = 0;
  for (const Listing& recipe : book->listings()) {
    const int eras = static_cast<int>(recipe.eras.size());
    const int kinds = static_cast<int>(recipe.kinds.size());
    for (int i = eras > 0 ? ++turn % kStep : 0; i < std::max(eras, kinds);
         i += eras > 0 ? kStep : 1) {
      std::vector<std::string> kind;
      if (i < kinds) kind = {recipe.kinds[i]};
      ExpectBuilds(*book, recipe, recipe.size, i, kTriangleBudget, i < eras ? i : -1, kind);
    }
  }
}

TEST(ShippedRecipes, HaveAsManyVariantsAsTheOthersOfTheirSet) {
  const auto book = ShippedBook();
  std::map<std::string, int> variants;
  for (const Listing& recipe : book->listings()) {
    EXPECT_EQ(variants.try_emplace(recipe.set, recipe.variants).first->second, recipe.variants)
        << recipe.id;
  }
}

TEST(ShippedRecipes, DoNotReplaceEachOther) {
  std::map<std::string, std::string> file_of;
  for (const RecipeFile& file : ShippedFiles()) {
    const auto book = RecipeBook::Parse({file}).value();
    for (const Listing& recipe : book->listings()) {
      EXPECT_EQ(file_of.try_emplace(recipe.id, file.path).first->second, file.path) << recipe.id;
    }
  }
}

}  // namespace
}  // namespace diorama::assets
