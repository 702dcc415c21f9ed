#include "pipeline/world/outdoors.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/random.h"
#include "common/status_macros.h"
#include "pipeline/world/staging.h"
#include "pipeline/world/walk_map.h"

namespace diorama::pipeline {
namespace {

// All in metres.
constexpr double kPathWidth = 1.2;
constexpr double kClearing = 1.6;   // From the middle, where the story's things go.
constexpr double kWayRound = 0.7;   // Between things that stand in a walker's way.
constexpr double kVerge = 0.15;     // Between anything else.
constexpr double kOverhang = 0.18;  // Of the border, over the edge.
// The south border is no higher, so that it hides nothing from a camera above.
constexpr double kLowBorder = 1.5;
constexpr double kNudge = 0.2;

constexpr double kCrowding = 0.72;  // Of a border thing's width, to the next.
constexpr int kTries = 40;

struct Kind {
  const v1::Scatter* scatter;
  const v1::ModelChoice* choice;
};

// Between the upright boxes around the two.
double Gap(const Footprint& a, const Footprint& b) {
  return std::max(std::abs(a.centre().x - b.centre().x) - a.reach().x - b.reach().x,
                  std::abs(a.centre().z - b.centre().z) - a.reach().z - b.reach().z);
}

class Gardener {
 public:
  Gardener(v1::Area& area, uint32_t seed)
      : area_(area),
        size_{area.bounds().width(), area.bounds().depth()},
        random_(seed, "landscape") {}

  void TreadPaths(const std::vector<Point>& doorways) {
    const Point middle{size_.x / 2, size_.z / 2};
    Tread(middle, middle, kClearing);
    for (const Point doorway : doorways) {
      const bool runs_along_z = doorway.z < 0 || doorway.z > size_.z;
      const Point bend = runs_along_z ? Point{doorway.x, middle.z} : Point{middle.x, doorway.z};
      Tread(doorway, bend, kPathWidth / 2);
      Tread(bend, middle, kPathWidth / 2);
    }
  }

  void PlantBorder(const std::vector<Kind>& kinds) {
    std::vector<Kind> low = kinds;
    std::erase_if(low, [](const Kind& kind) { return kind.scatter->size().height() > kLowBorder; });
    PlantSide(kinds, 0);
    PlantSide(kinds, 90);
    PlantSide(low, 180);
    PlantSide(kinds, 270);
  }

  void Strew(const Kind& kind) {
    const double tallest = Tallest();
    const auto count = std::lround(kind.scatter->amount() * size_.x * size_.z / 100);
    for (int placed = 0, tries = 0; placed < count && tries < kTries * count; ++tries) {
      v1::Placement thing = Instance(kind, 90.0 * random_.Below(4));
      // Nothing may stand higher than the walls, of which the border is a part.
      if (thing.size().height() > tallest) {
        *thing.mutable_size() = Scaled(thing.size(), tallest / thing.size().height());
      }
      const Point reach = Footprint(thing).reach();
      const double margin = IsInTheWay(thing) ? kWayRound : kVerge;
      const Point slack{size_.x / 2 - reach.x - margin, size_.z / 2 - reach.z - margin};
      if (std::min(slack.x, slack.z) < 0) continue;
      *thing.mutable_position() = PositionAt({size_.x / 2 + random_.Uniform(-slack.x, slack.x),
                                              size_.z / 2 + random_.Uniform(-slack.z, slack.z)});
      if (IsOnPath(thing) || Crowds(thing, area_.border()) ||
          Crowds(thing, area_.scene().placements())) {
        continue;
      }
      Keep(std::move(thing), *area_.mutable_scene()->mutable_placements());
      ++placed;
    }
  }

 private:
  using Placements = google::protobuf::RepeatedPtrField<v1::Placement>;

  void Tread(Point from, Point to, double half) {
    const double west = std::max(std::min(from.x, to.x) - half, 0.0);
    const double north = std::max(std::min(from.z, to.z) - half, 0.0);
    v1::Rectangle& path = *area_.add_paths();
    path.set_x(Rounded(area_.bounds().x() + west));
    path.set_z(Rounded(area_.bounds().z() + north));
    path.set_width(Rounded(std::min(std::max(from.x, to.x) + half, size_.x) - west));
    path.set_depth(Rounded(std::min(std::max(from.z, to.z) + half, size_.z) - north));
  }

  const Kind& Draw(const std::vector<Kind>& kinds) {
    double left = 0;
    for (const Kind& kind : kinds) left += kind.scatter->amount();
    left *= random_.Fraction();
    for (const Kind& kind : kinds) {
      left -= kind.scatter->amount();
      if (left < 0) return kind;
    }
    return kinds.back();
  }

  v1::Placement Instance(const Kind& kind, double yaw) {
    const bool aligned = kind.scatter->aligned();
    v1::Placement thing;
    thing.set_category(kind.choice->thing());
    thing.set_model(kind.choice->models(random_.Below(kind.choice->models_size())).hash());
    thing.set_support("floor");
    thing.set_yaw(yaw);
    *thing.mutable_size() = Scaled(kind.scatter->size(), aligned ? 1 : random_.Uniform(0.75, 1.2));
    return thing;
  }

  // `facing` is the yaw toward the middle: 0 for the north side.
  void PlantSide(const std::vector<Kind>& kinds, int facing) {
    const bool along_x = facing % 180 == 0;
    const double length = along_x ? size_.x : size_.z;
    const double across = along_x ? size_.z : size_.x;
    for (double at = -kOverhang; at < length && !kinds.empty();) {
      const Kind& kind = Draw(kinds);
      const bool aligned = kind.scatter->aligned();
      v1::Placement thing = Instance(kind, facing + (aligned ? 0 : 180 * random_.Below(2)));
      thing.set_yaw(std::fmod(thing.yaw(), 360));
      const double width = thing.size().width();
      const double inset =
          thing.size().depth() / 2 + (aligned ? 0 : random_.Uniform(-kOverhang, kOverhang / 2));
      const double out = facing >= 180 ? across - inset : inset;
      *thing.mutable_position() =
          PositionAt(along_x ? Point{at + width / 2, out} : Point{out, at + width / 2});
      const auto touches = [&](const v1::Placement& other) {
        return Gap(Footprint(thing), Footprint(other)) < 0;
      };
      if (at + width > length + kOverhang || 2 * inset > across / 2 || IsOnPath(thing) ||
          (aligned && std::ranges::any_of(area_.border(), touches))) {
        at += kNudge;
        continue;
      }
      at += aligned ? width + kNudge : width * kCrowding;
      Keep(std::move(thing), *area_.mutable_border());
    }
  }

  bool IsOnPath(const v1::Placement& thing) const {
    const Footprint own(thing);
    return std::ranges::any_of(area_.paths(), [&](const v1::Rectangle& path) {
      return Gap(own, {path, area_.bounds()}) < kVerge / 2;
    });
  }

  static bool Crowds(const v1::Placement& thing, const Placements& others) {
    const Footprint own(thing);
    return std::ranges::any_of(others, [&](const v1::Placement& other) {
      const bool solid = IsInTheWay(thing) && IsInTheWay(other);
      return Gap(own, Footprint(other)) < (solid ? kWayRound : kVerge);
    });
  }

  double Tallest() const {
    double tallest = area_.scene().room().height();
    for (const v1::Placement& thing : area_.border()) {
      tallest = std::max(tallest, thing.size().height());
    }
    return tallest;
  }

  void Keep(v1::Placement thing, Placements& among) {
    thing.set_id(absl::StrCat(absl::StrReplaceAll(thing.category(), {{" ", "_"}}), "_", ++count_));
    among.Add(std::move(thing));
  }

  v1::Area& area_;
  Point size_;
  Random random_;
  int count_ = 0;
};

}  // namespace

void LayGround(const v1::Terrain& terrain, v1::Area& area) {
  area.set_terrain(terrain.name());
  v1::Scene& scene = *area.mutable_scene();
  scene.mutable_room()->set_height(terrain.edge_height());
  scene.mutable_place()->set_name(terrain.name());
  *scene.mutable_place()->mutable_look()->mutable_floor() = terrain.ground();
  *scene.mutable_place()->mutable_look()->mutable_walls() = terrain.edge();
}

absl::Status Landscape(const Workshop& workshop, const v1::Terrain& terrain,
                       const std::vector<Point>& doorways, uint32_t seed, v1::Area& area) {
  v1::ChooseModelsRequest choose;
  choose.set_seed(workshop.request.seed());
  *choose.mutable_filter() = workshop.request.models();
  std::vector<const v1::Scatter*> scatters;
  for (const auto* list : {&terrain.border(), &terrain.scatter()}) {
    for (const v1::Scatter& scatter : *list) {
      scatters.push_back(&scatter);
      v1::Thing& thing = *choose.add_things();
      thing.set_name(PlainWords(scatter.model()));
      *thing.mutable_size() = scatter.size();
      thing.mutable_traits()->set_varied(true);
    }
  }
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, workshop.stages.ChooseModels(choose).get());
  std::vector<Kind> kinds;
  for (int i = 0; i < choose.things_size(); ++i) {
    if (i >= chosen.choices_size() || chosen.choices(i).models().empty()) {
      return absl::InternalError("assets did not choose a model for each thing");
    }
    kinds.push_back({scatters[i], &chosen.choices(i)});
    area.mutable_scene()->mutable_models()->MergeFrom(chosen.choices(i).models());
  }

  Gardener gardener(area, seed);
  gardener.TreadPaths(doorways);
  const auto first_strewn = kinds.begin() + terrain.border_size();
  gardener.PlantBorder({kinds.begin(), first_strewn});
  for (auto kind = first_strewn; kind != kinds.end(); ++kind) gardener.Strew(*kind);
  if (terrain.has_path()) {
    *area.mutable_path() = terrain.path();
  } else {
    area.clear_paths();
  }
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
