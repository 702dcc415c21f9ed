#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/placer/problem/grid.h"
#include "services/placer/problem/problem.h"

namespace diorama::placer {

struct Amount {
  int count = 0;
  double per_square_metre = 0;
  int per = kNone;  // A kind, kDoor or kWindow.
};

struct Kind {
  std::string name;
  std::vector<Amount> amounts;
  std::vector<Piece> models;  // At least one: what its instances are copies of.
};

// One end of a relation: one of the caller's objects, a kind, or a part of the room.
struct Party {
  int index = kNone;
  bool is_kind = false;
};

struct Relation {
  Party subject;
  Label label = Label::kNoRelation;
  Party object;
  float confidence = 1;
  std::optional<Mm> gap;
  std::optional<Side> wall;
  bool asked = false;
};

// As in knowledge.proto.
struct Architecture {
  enum class Shape { kRectangle, kEll, kAlcove, kBay, kRound, kOctagon, kApse, kBow };
  enum class Top { kFlat, kSloped, kGabled, kVaulted, kDomed, kHull };
  enum class Part {
    kBeams,
    kColumns,
    kTiers,
    kStage,
    kDais,
    kGallery,
    kPool,
    kPit,
    kStairsUp,
    kStairsDown,
    kGlassWall,
    kShopFront,
    kArches,
    kPortholes,
  };

  Shape shape = Shape::kRectangle;
  Top top = Top::kFlat;
  std::vector<Part> parts;
  std::vector<std::string> leads_to;
  std::optional<int> windows;
  std::optional<int> doors;
  Grid grid;

  bool Has(Part part) const { return std::ranges::count(parts, part) > 0; }
};

// What is typical of the place, for whatever the caller left open about the room.
struct Typical {
  double area = 0;  // m²
  Mm height = 0;
  double elongation = 0;
  double glazing = 0;
};

// A request, checked and in the placer's own terms.
struct Request {
  RoomPlan room;
  Typical typical;
  std::vector<Piece> objects;
  std::vector<Kind> kinds;
  std::vector<Relation> relations;
  uint32_t seed = 0;
  std::string id_prefix;  // Set for a space of a site.
  Architecture architecture;
};

// Makes the instances, binds relations to them, and settles the room. INVALID_ARGUMENT for a
// support cycle, a pinned object outside the room, or too many pieces. `request` must outlive the
// result, whose larger rooms are built from it on demand.
absl::StatusOr<Problem> Settle(const Request& request);
absl::StatusOr<Problem> Settle(const Request&& request) = delete;

}  // namespace diorama::placer
