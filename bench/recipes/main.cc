// How long the shipped recipes take to load, and each to build at its typical size.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "services/assets/recipes/recipe_book.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxFileBytes = 16 << 20;
constexpr int kLoads = 21;

using Clock = std::chrono::steady_clock;
using Figures = std::vector<std::pair<double, std::string>>;

double MillisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

absl::StatusOr<std::unique_ptr<RecipeBook>> Load(const Folders& folders) {
  ASSIGN_OR_RETURN(std::string font, ReadFile(folders.font, kMaxFileBytes));
  return RecipeBook::Open(folders.data / "assets/recipes", std::move(font));
}

void Report(const char* what, Figures figures) {
  std::ranges::sort(figures);
  std::printf("%-12s median %8.2f   95%% %8.2f   most %8.2f  %s\n", what,
              figures[figures.size() / 2].first, figures[figures.size() * 95 / 100].first,
              figures.back().first, figures.back().second.c_str());
}

absl::Status Run() {
  const Folders folders = FoldersFromEnvironment();
  Figures loads, builds, triangles;
  for (int i = 0; i < kLoads; ++i) {
    const Clock::time_point start = Clock::now();
    RETURN_IF_ERROR(Load(folders).status());
    loads.emplace_back(MillisecondsSince(start), "");
  }
  ASSIGN_OR_RETURN(const auto book, Load(folders));
  for (size_t index = 0; const Listing& recipe : book->listings()) {
    const Clock::time_point start = Clock::now();
    ASSIGN_OR_RETURN(const Mesh mesh, book->Build(index++, {recipe.size}));
    builds.emplace_back(MillisecondsSince(start), recipe.id);
    size_t corners = 0;
    for (const MeshPart& part : mesh.parts) corners += part.indices.size();
    triangles.emplace_back(corners / 3, recipe.id);
  }
  if (builds.empty()) return absl::NotFoundError("there are no recipes in the data folder");
  std::printf("%zu recipes\n", builds.size());
  Report("load, ms", loads);
  Report("build, ms", builds);
  Report("triangles", triangles);
  return absl::OkStatus();
}

}  // namespace
}  // namespace diorama::assets

int main() {
  const absl::Status status = diorama::assets::Run();
  if (!status.ok()) std::fprintf(stderr, "%s\n", status.ToString().c_str());
  return status.ok() ? 0 : 1;
}
