#include <algorithm>
#include <cmath>
#include <set>

#include "common/mesh/colour.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/land.h"

namespace diorama::renderer {
namespace {

// Limits, beyond any site that the placer makes. Lengths are metres.
constexpr int kMostHeights = 1'100'000;
constexpr double kSmallestCell = 0.1;
constexpr double kLargestCell = 8;
constexpr int kMostOfAKind = 4000;  // Patches, ways, pavings or fences.
constexpr int kMostWaters = 500;
constexpr int kMostMarkings = 20'000;
constexpr int kMostCornersOfOne = 4000;
constexpr int kMostPavingCorners = 256;
constexpr int kMostCorners = 200'000;
constexpr int kMostGates = 64;  // Of one fence.
constexpr size_t kMostFinishes = 96;
constexpr int kMostLanes = 12;
constexpr double kWidest = 100;
constexpr double kTallestFence = 30;
constexpr double kPastTheEdge = 100;
// Lines may be so long in all: on any site, and more for each m² of it.
constexpr double kLeastLength = 5000;
constexpr double kLengthByArea = 0.25;
constexpr double kMostLayers = 60;  // How many times over the site may be covered.

class LandChecker {
 public:
  explicit LandChecker(const Land& land) : land_(land) {}

  absl::Status Check(const std::string& field, const v1::Patch& patch) {
    RETURN_IF_ERROR(CheckFinish(field + ".cover", patch.cover()));
    RETURN_IF_ERROR(CheckRange(field + ".blend", patch.blend(), 0, kWidest));
    RETURN_IF_ERROR(CheckRange(field + ".yaw", patch.yaw(), -720, 720));
    return CheckLine(field + ".outline", patch.outline(), 3, 2 * patch.blend());
  }

  absl::Status Check(const std::string& field, const v1::Water& water) {
    RETURN_IF_ERROR(CheckRange(field + ".kind", water.kind(), 0, v1::Water::Kind_MAX));
    RETURN_IF_ERROR(CheckFinish(field + ".surface", water.surface()));
    RETURN_IF_ERROR(CheckRange(field + ".level", water.level(), -kFarthest, kFarthest));
    if (water.kind() != v1::Water::STREAM)
      return CheckLine(field + ".outline", water.outline(), 3, 0);
    RETURN_IF_ERROR(CheckRange(field + ".width", water.width(), 0.1, kWidest));
    return CheckLine(field + ".course", water.course(), 2, water.width());
  }

  absl::Status Check(const std::string& field, const v1::Way& way) {
    RETURN_IF_ERROR(CheckRange(field + ".kind", way.kind(), 0, v1::Way::Kind_MAX));
    RETURN_IF_ERROR(CheckFinish(field + ".surface", way.surface()));
    RETURN_IF_ERROR(CheckRange(field + ".width", way.width(), 0.2, kWidest));
    RETURN_IF_ERROR(CheckRange(field + ".pavement", way.pavement(), 0, kWidest));
    RETURN_IF_ERROR(CheckRange(field + ".lanes", way.lanes(), 0, kMostLanes));
    return CheckLine(field + ".course", way.course(), 2, way.width() + 2 * way.pavement());
  }

  absl::Status Check(const std::string& field, const v1::Paving& paving) {
    RETURN_IF_ERROR(CheckFinish(field + ".surface", paving.surface()));
    RETURN_IF_ERROR(CheckRange(field + ".level", paving.level(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckCount(field + ".outline", paving.outline_size(), kMostPavingCorners));
    RETURN_IF_ERROR(CheckLine(field + ".outline", paving.outline(), 3, 0));
    if (IsSimple(OutlineOf(paving))) return absl::OkStatus();
    return Invalid(field, ".outline crosses itself; give its corners in order");
  }

  absl::Status Check(const std::string& field, const v1::Marking& marking) {
    v1::Finish paint;
    paint.set_colour(marking.colour());
    RETURN_IF_ERROR(CheckFinish(field, paint));
    RETURN_IF_ERROR(CheckRange(field + ".width", marking.width(), 0, kWidest));
    return CheckLine(field + ".line", marking.line(), 2, marking.width());
  }

  absl::Status Check(const std::string& field, const v1::Fence& fence) {
    RETURN_IF_ERROR(CheckRange(field + ".kind", fence.kind(), 0, v1::Fence::Kind_MAX));
    RETURN_IF_ERROR(CheckFinish(field + ".finish", fence.finish()));
    RETURN_IF_ERROR(CheckRange(field + ".height", fence.height(), 0, kTallestFence));
    RETURN_IF_ERROR(CheckRange(field + ".thickness", fence.thickness(), 0, kTallestFence));
    RETURN_IF_ERROR(CheckCount(field + ".gates", fence.gates_size(), kMostGates));
    for (const v1::Fence::Gate& gate : fence.gates()) {
      RETURN_IF_ERROR(CheckRange(field + ".gates.at", gate.at(), 0, kLeastLength));
      RETURN_IF_ERROR(CheckRange(field + ".gates.width", gate.width(), 0.2, kWidest));
      length_ += gate.width();
    }
    return CheckLine(field + ".line", fence.line(), 2, 0);
  }

  template <typename Items>
  absl::Status CheckEach(const char* name, const Items& items, int most) {
    RETURN_IF_ERROR(CheckCount(absl::StrCat("land.", name), items.size(), most));
    length_ = 0;
    for (int i = 0; i < items.size(); ++i) {
      RETURN_IF_ERROR(Check(absl::StrCat("land.", name, "[", i, "]"), items[i]));
    }
    return absl::OkStatus();
  }

  absl::Status CheckFinish(const std::string& field, const v1::Finish& stated) {
    RETURN_IF_ERROR(CheckText(field + ".material", stated.material()));
    if (!stated.colour().empty() && !FinishOf(stated).srgb) {
      return Invalid(field, ".colour is ", Quoted(stated.colour()), "; write it like #8a5a36");
    }
    finishes_.insert(stated.material() + stated.colour());
    if (finishes_.size() <= kMostFinishes) return absl::OkStatus();
    return Invalid(field, " is one finish too many; a land may have ", kMostFinishes);
  }

  template <typename Point>
  absl::Status CheckPoint(const std::string& field, const Point& at) const {
    const glm::dvec2 low = glm::dvec2(land_.low()) - kPastTheEdge;
    const glm::dvec2 high = glm::dvec2(land_.high()) + kPastTheEdge;
    if constexpr (requires { at.y(); }) {
      if (!(std::abs(at.y()) <= kFarthest))
        return CheckRange(field + ".y", at.y(), -kFarthest, kFarthest);
    }
    if (!(at.x() >= low.x && at.x() <= high.x))
      return CheckRange(field + ".x", at.x(), low.x, high.x);
    if (!(at.z() >= low.y && at.z() <= high.y))
      return CheckRange(field + ".z", at.z(), low.y, high.y);
    return absl::OkStatus();
  }

  static Outline OutlineOf(const v1::Paving& paving) {
    Outline outline;
    for (const v1::Corner& at : paving.outline()) outline.push_back(PointOf(at));
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() > 1 && outline.front() == outline.back()) outline.pop_back();
    return outline;
  }

 private:
  // One of at least 3 corners is an outline.
  template <typename Line>
  absl::Status CheckLine(const std::string& field, const Line& line, int least, double width) {
    if (line.size() < least) {
      return Invalid(field, " has ", line.size(), " points; it needs at least ", least);
    }
    RETURN_IF_ERROR(CheckCount(field, line.size(), kMostCornersOfOne));
    for (const auto& at : line) RETURN_IF_ERROR(CheckPoint(field, at));
    const std::vector<glm::vec3> points = PointsOf(line);
    Bounds bounds;
    double length = 0;
    for (size_t i = 0; i < points.size(); ++i) {
      bounds.Add(glm::clamp(points[i], Raised(land_.low(), 0), Raised(land_.high(), 0)));
      if (i > 0) length += glm::distance(points[i - 1], points[i]);
    }
    const double site = land_.heights.width() * land_.heights.depth();
    corners_ += line.size();
    length_ += length;
    covered_ += length * width + line.size() * std::min(width * width, site) / kMostLayers +
                (least > 2 ? bounds.size().x * bounds.size().z : 0);
    if (corners_ > kMostCorners) {
      return Invalid(field, " brings the land to over ", kMostCorners, " points; use fewer");
    }
    if (const double longest = kLeastLength + kLengthByArea * site; length_ > longest) {
      return Invalid(field, " brings the lines of its kind to over ", std::lround(longest),
                     " m, the limit for a site of this size; use fewer");
    }
    if (covered_ <= kMostLayers * site) return absl::OkStatus();
    return Invalid(field, " covers the site over ", kMostLayers, " times in all; use fewer");
  }

  const Land& land_;
  std::set<std::string> finishes_;
  int corners_ = 0;
  double length_ = 0;
  double covered_ = 0;
};

absl::Status CheckHeights(const v1::HeightGrid& grid) {
  RETURN_IF_ERROR(CheckRange("land.heights.cell", grid.cell(), kSmallestCell, kLargestCell));
  RETURN_IF_ERROR(CheckRange("land.heights.x", grid.x(), -kFarthest, kFarthest));
  RETURN_IF_ERROR(CheckRange("land.heights.z", grid.z(), -kFarthest, kFarthest));
  const double least = 1 + std::ceil(2 / grid.cell());
  const double most = 1 + std::floor(kFarthest / grid.cell());
  RETURN_IF_ERROR(CheckRange("land.heights.columns", grid.columns(), least, most));
  RETURN_IF_ERROR(CheckRange("land.heights.rows", grid.rows(), least, most));
  const int64_t count = int64_t{grid.columns()} * grid.rows();
  RETURN_IF_ERROR(CheckCount("land.heights", count, kMostHeights));
  if (grid.centimetres_size() != count) {
    return Invalid("land.heights.centimetres has ", grid.centimetres_size(),
                   " heights; its columns and rows need ", count);
  }
  const auto [lowest, highest] = std::ranges::minmax(grid.centimetres());
  for (const int height : {lowest, highest}) {
    RETURN_IF_ERROR(
        CheckRange("land.heights.centimetres", height, -100 * kFarthest, 100 * kFarthest));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadLand(Site& site) {
  const v1::Land& stated = site.scene.land();
  RETURN_IF_ERROR(CheckHeights(stated.heights()));
  const v1::Direction& direction = site.scene.place().direction();
  site.land = std::make_shared<Land>(
      Land{.stated = stated,
           .heights = HeightFieldOf(stated.heights()),
           .weather = {NormalizeName(direction.season()), NormalizeName(direction.climate())},
           .seed = static_cast<int>(site.scene.seed() % 10'000),
           .is_rooftop = HasName(site.scene.place().styles(), "rooftop")});
  Land& land = *site.land;
  const auto open = std::ranges::find_if(site.spaces, &Space::is_open);
  if (open == site.spaces.end()) return Invalid("land needs a space whose details.open is true");
  land.open = &*open;

  LandChecker checker(land);
  RETURN_IF_ERROR(CheckRange("land.horizon", stated.horizon(), 0, v1::Land::Horizon_MAX));
  RETURN_IF_ERROR(checker.CheckFinish("land.cover", stated.cover()));
  RETURN_IF_ERROR(checker.CheckFinish("land.steep", stated.steep()));
  if (stated.has_entrance()) {
    RETURN_IF_ERROR(checker.CheckPoint("land.entrance.position", stated.entrance().position()));
    RETURN_IF_ERROR(CheckRange("land.entrance.yaw", stated.entrance().yaw(), -720, 720));
  }
  RETURN_IF_ERROR(checker.CheckEach("patches", stated.patches(), kMostOfAKind));
  RETURN_IF_ERROR(checker.CheckEach("waters", stated.waters(), kMostWaters));
  RETURN_IF_ERROR(checker.CheckEach("ways", stated.ways(), kMostOfAKind));
  RETURN_IF_ERROR(checker.CheckEach("pavings", stated.pavings(), kMostOfAKind));
  RETURN_IF_ERROR(checker.CheckEach("markings", stated.markings(), kMostMarkings));
  RETURN_IF_ERROR(checker.CheckEach("fences", stated.fences(), kMostOfAKind));
  for (const v1::Paving& paving : stated.pavings()) {
    const Region region = Region::Of(LandChecker::OutlineOf(paving));
    land.pavings.push_back({&paving, region, region.Extent()});
  }
  return ReadLots(site, land);
}

}  // namespace diorama::renderer
