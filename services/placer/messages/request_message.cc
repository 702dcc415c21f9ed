#include "absl/container/flat_hash_map.h"
#include "common/bounds.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/utf8.h"
#include "services/placer/messages/fields.h"
#include "services/placer/messages/messages.h"

namespace diorama::placer {
namespace {

constexpr int kMaxKinds = 2000;
constexpr int kMaxAmounts = 64;
constexpr int kMaxRelations = 100'000;
constexpr int kMaxBuiltOpenings = 100;
constexpr size_t kMaxName = 1000;
// Metres.
constexpr double kLeastSide = 1;
constexpr double kLeastHeight = 1.8;
constexpr double kMostHeight = ToMetres(kHighestCeiling);
constexpr double kLeastDoor = 0.6;
constexpr double kMostArea = kMaxMetres * kMaxMetres;

using Index = absl::flat_hash_map<std::string, int>;

absl::Status AddName(const std::string& name, const std::string& field, Index& index) {
  if (name.empty() || name.size() > kMaxName)
    return Invalid(field, " needs 1 to ", kMaxName, " characters");
  if (index.emplace(name, index.size()).second) return absl::OkStatus();
  return Invalid(field, " is a duplicate: ", Quoted(name), " is used twice; rename one");
}

// Other spaces, such as a corridor or a hedged field, may be drawn but not furnished.
absl::Status CheckLivable(const RoomPlan& room) {
  if (room.width > 0) {
    RETURN_IF_ERROR(CheckField(ToMetres(room.width), kLeastSide, kMaxMetres, "room", "width"));
    RETURN_IF_ERROR(CheckField(ToMetres(room.depth), kLeastSide, kMaxMetres, "room", "depth"));
  }
  const double ceiling = room.height > 0 ? ToMetres(room.height) : kMostHeight;
  RETURN_IF_ERROR(CheckField(ceiling, kLeastHeight, kMostHeight, "room", "height"));
  for (const bool door : {true, false}) {
    int index = 0;
    for (const OpeningPlan& opening : door ? room.doors : room.windows) {
      const std::string field = absl::StrCat(door ? "room.doors[" : "room.windows[", index++, "]");
      RETURN_IF_ERROR(CheckField(ToMetres(opening.width), door ? kLeastDoor : 0,
                                 kMaxMetres - ToMetres(opening.offset), field, "width"));
      RETURN_IF_ERROR(CheckField(ToMetres(opening.height), door ? kLeastHeight : 0,
                                 ToMetres(ToMm(ceiling) - opening.sill), field, "height"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Typical> ReadTypical(const v1::Place& place) {
  RETURN_IF_ERROR(CheckField(place.area(), 0, kMostArea, "place", "area", "square metres"));
  RETURN_IF_ERROR(CheckField(place.height(), 0, kMostHeight, "place", "height"));
  RETURN_IF_ERROR(CheckField(place.elongation(), 0, 20, "place", "elongation", ""));
  RETURN_IF_ERROR(CheckField(place.glazing(), 0, 1, "place", "glazing", ""));
  return Typical{place.area(), ToMm(place.height()), place.elongation(), place.glazing()};
}

absl::StatusOr<Grid> ReadGrid(const v1::Architecture::Grid& message) {
  const std::string field = "place.architecture.grid";
  RETURN_IF_ERROR(CheckField(message.pitch(), kLeastDoor, kMaxMetres, field, "pitch"));
  RETURN_IF_ERROR(CheckField(message.height(), kLeastHeight, kMostHeight, field, "height"));
  Grid grid{ToMm(message.pitch()), ToMm(message.height())};
  for (const auto& [from, to] :
       {std::pair(&message.door(), &grid.door), {&message.window(), &grid.window}}) {
    const bool is_door = to == &grid.door;
    const std::string own = field + (is_door ? ".door" : ".window");
    RETURN_IF_ERROR(CheckField(from->offset(), 0, kMaxMetres, own, "offset"));
    RETURN_IF_ERROR(CheckField(from->width(), is_door ? kLeastDoor : 0, kMaxMetres, own, "width"));
    RETURN_IF_ERROR(CheckField(from->sill(), 0, is_door ? 0 : kMostHeight, own, "sill"));
    RETURN_IF_ERROR(
        CheckField(from->height(), is_door ? kLeastHeight : 0, kMostHeight, own, "height"));
    *to = {0, ToMm(from->offset()), ToMm(from->width() / 2) * 2, ToMm(from->sill()),
           ToMm(from->height())};
  }
  return grid;
}

absl::StatusOr<Architecture> ReadArchitecture(const v1::Architecture& message) {
  const std::string field = "place.architecture";
  RETURN_IF_ERROR(CheckField(message.shape(), 0, v1::Architecture::Shape_MAX, field, "shape", ""));
  RETURN_IF_ERROR(CheckField(message.top(), 0, v1::Architecture::Top_MAX, field, "top", ""));
  RETURN_IF_ERROR(CheckField(message.doors(), 0, kMaxBuiltOpenings, field, "doors", ""));
  RETURN_IF_ERROR(CheckField(message.windows(), 0, kMaxBuiltOpenings, field, "windows", ""));
  RETURN_IF_ERROR(CheckCount(field + ".leads_to", message.leads_to_size(), kMaxBuiltOpenings));
  Architecture read{.shape = static_cast<Architecture::Shape>(message.shape()),
                    .top = static_cast<Architecture::Top>(message.top()),
                    .leads_to = {message.leads_to().begin(), message.leads_to().end()}};
  for (const int number : message.parts()) {
    RETURN_IF_ERROR(CheckField(number, 0, v1::Architecture::Part_MAX, field, "parts", ""));
    const auto part = static_cast<Architecture::Part>(number);
    if (!read.Has(part)) read.parts.push_back(part);
  }
  if (message.has_windows()) read.windows = message.windows();
  if (message.has_doors()) read.doors = message.doors();
  if (message.has_grid()) {
    ASSIGN_OR_RETURN(read.grid, ReadGrid(message.grid()));
  }
  return read;
}

absl::StatusOr<Kind> ReadKind(const v1::Kind& message, const Index& kinds,
                              const std::string& field) {
  const v1::Thing& thing = message.thing();
  Kind kind{.name = thing.name()};
  ASSIGN_OR_RETURN(kind.models, ReadModels(message, field));
  RETURN_IF_ERROR(CheckCount("amounts of one thing", thing.amounts_size(), kMaxAmounts));
  RETURN_IF_ERROR(CheckField(thing.count(), 0, kMaxPieces, field, "thing.count", ""));
  if (thing.amounts().empty()) kind.amounts.push_back({.count = thing.count()});
  for (const v1::Amount& amount : thing.amounts()) {
    RETURN_IF_ERROR(CheckField(amount.count(), 0, kMaxPieces, field, "thing.amounts.count", ""));
    RETURN_IF_ERROR(
        CheckField(amount.per_square_metre(), 0, 100, field, "thing.amounts.per_square_metre", ""));
    int per = kNone;
    if (const auto owner = kinds.find(amount.per()); owner != kinds.end()) {
      per = owner->second;
    } else if (!amount.per().empty()) {
      per = ParseRoomPart(amount.per()).value_or(kNone);
      if (per != kDoor && per != kWindow) continue;  // None, for each of what is not there.
    }
    kind.amounts.push_back({amount.count(), amount.per_square_metre(), per});
  }
  return kind;
}

absl::StatusOr<Relation> ReadRelation(const v1::Relation& message, const Index& ids,
                                      const Index& kinds, const std::string& field) {
  const auto find = [&](const std::string& name) -> std::optional<Party> {
    if (const auto kind = kinds.find(name); kind != kinds.end()) return Party{kind->second, true};
    if (const auto id = ids.find(name); id != ids.end()) return Party{id->second};
    return std::nullopt;
  };
  const std::optional<Party> subject = find(message.subject());
  if (!subject) {
    return Invalid(field, ".subject is the unknown id ", Quoted(message.subject()),
                   "; name one of the objects");
  }
  const std::optional<int> part = ParseRoomPart(message.object());
  const std::optional<Party> object = part ? Party{*part} : find(message.object());
  if (!object) {
    return Invalid(field, ".object is the unknown id ", Quoted(message.object()),
                   "; name one of the objects, or floor, wall, ceiling, door or window");
  }
  const std::optional<Label> label = facts::ParseAnyLabel(message.label());
  if (!label) {
    std::string described;
    for (const auto& words : facts::kDescribedRelations)
      absl::StrAppend(&described, ", ", words.name);
    return Invalid(
        field, ".label ", Quoted(message.label()),
        " must be on_top, under, above, next_to, in_front_of, behind, far_from, faces or "
        "no_relation; or else",
        described.substr(1));
  }
  if (message.subject() == message.object() && !subject->is_kind) {
    return Invalid(field, " relates ", Quoted(message.subject()), " to itself",
                   *label == Label::kOnTop ? ", a support cycle" : "", "; remove it");
  }
  RETURN_IF_ERROR(CheckField(message.confidence(), 0, 1, field, "confidence", ""));
  RETURN_IF_ERROR(CheckField(message.gap(), 0, kMaxMetres, field, "gap"));
  Relation relation{*subject, *label, *object};
  if (message.has_confidence()) relation.confidence = static_cast<float>(message.confidence());
  if (message.has_gap()) relation.gap = ToMm(message.gap());
  for (const Side side : kSides) {
    if (absl::EqualsIgnoreCase(message.wall(), kSideNames[static_cast<int>(side)])) {
      relation.wall = side;
    }
  }
  if (!message.wall().empty() && (!relation.wall || part != kWall)) {
    return Invalid(field, ".wall must be north, east, south or west, and its object wall");
  }
  relation.asked = message.source() == kRequestSource || *label > Label::kFaces || relation.wall;
  return relation;
}

// Gives each instance its owner, and its number among those of its category that share the owner.
absl::Status ReadOwners(const v1::PlaceRequest& request, const Index& ids,
                        std::vector<Piece>& objects) {
  constexpr int kMostGenerations = 16;
  absl::flat_hash_map<std::pair<std::string, int>, int> counted;
  for (int i = 0; i < request.objects_size(); ++i) {
    if (objects[i].given) continue;
    const std::string& owner = request.objects(i).instance().owner();
    if (const auto found = ids.find(owner); found != ids.end()) {
      objects[i].owner = found->second;
    } else if (owner == "door" || owner == "window") {
      objects[i].owner = owner == "door" ? kDoor : kWindow;
    } else if (!owner.empty()) {
      return Invalid("objects[", i, "].instance.owner is the unknown id ", Quoted(owner));
    }
    objects[i].ordinal = counted[{objects[i].category, objects[i].owner}]++;
  }
  for (const Piece& object : objects) {
    int generations = 0;
    for (int owner = object.owner; owner >= 0; owner = objects[owner].owner) {
      if (++generations > kMostGenerations) {
        return Invalid("the owners of ", Quoted(object.id), " form a cycle; clear one of them");
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Request> ReadRequest(const v1::PlaceRequest& request) {
  RETURN_IF_ERROR(CheckCount("objects", request.objects_size(), kMaxPieces));
  RETURN_IF_ERROR(CheckCount("kinds", request.kinds_size(), kMaxKinds));
  RETURN_IF_ERROR(CheckCount("relations", request.relations_size(), kMaxRelations));
  Request asked{.seed = request.seed(), .id_prefix = request.id_prefix()};
  ASSIGN_OR_RETURN(asked.room, ReadRoom(Straightened(request.room())));
  RETURN_IF_ERROR(CheckLivable(asked.room));
  ASSIGN_OR_RETURN(asked.typical, ReadTypical(request.place()));
  ASSIGN_OR_RETURN(asked.architecture, ReadArchitecture(request.place().architecture()));

  Index kinds;
  for (const v1::Kind& kind : request.kinds()) {
    const std::string field = absl::StrCat("kinds[", kinds.size(), "].thing.name");
    RETURN_IF_ERROR(AddName(kind.thing().name(), field, kinds));
  }
  for (const v1::Kind& message : request.kinds()) {
    const std::string field = absl::StrCat("kinds[", asked.kinds.size(), "]");
    ASSIGN_OR_RETURN(asked.kinds.emplace_back(), ReadKind(message, kinds, field));
  }

  Index ids;
  for (const v1::Object& object : request.objects()) {
    const std::string field = absl::StrCat("objects[", ids.size(), "]");
    RETURN_IF_ERROR(AddName(object.id(), field + ".id", ids));
    if (ParseRoomPart(object.id())) {
      return Invalid(field, ".id ", Quoted(object.id()), " names a part of the room; rename it");
    }
    const auto found = kinds.find(object.category());
    const int kind = found == kinds.end() ? kNone : found->second;
    ASSIGN_OR_RETURN(Piece piece,
                     ReadObject(object, kind >= 0 ? &request.kinds(kind) : nullptr, field));
    piece.kind = kind;
    if (piece.portable) piece.verge = kNextToGap;
    piece.traits.loose |= piece.portable && !piece.traits.has_front;
    asked.objects.push_back(std::move(piece));
  }
  RETURN_IF_ERROR(ReadOwners(request, ids, asked.objects));

  for (const v1::Relation& message : request.relations()) {
    const std::string field = absl::StrCat("relations[", asked.relations.size(), "]");
    ASSIGN_OR_RETURN(asked.relations.emplace_back(), ReadRelation(message, ids, kinds, field));
    const Relation& read = asked.relations.back();
    if (read.label == Label::kOnTop && !read.subject.is_kind && read.object.index >= 0) {
      asked.objects[read.subject.index].has_holder = asked.objects[read.subject.index].is_prop;
    }
  }
  return asked;
}

}  // namespace diorama::placer
