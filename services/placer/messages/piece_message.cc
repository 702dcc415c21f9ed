#include "common/request_source.h"
#include "common/space/profile.h"
#include "common/status.h"
#include "services/placer/messages/fields.h"

namespace diorama::placer {
namespace {

constexpr double kLeastSize = 0.0001;
constexpr int kMaxSurfaces = 256;
constexpr int kMaxModels = 64;
// What the caller asked for outranks even what is certain to be in such a room, which has 1.
constexpr double kWishedImportance = 1.3;

using Surfaces = google::protobuf::RepeatedPtrField<v1::Surface>;

absl::StatusOr<Size> ReadSize(const v1::Size& size, const std::string& field) {
  RETURN_IF_ERROR(CheckField(size.width(), kLeastSize, kMaxMetres, field, "size.width"));
  RETURN_IF_ERROR(CheckField(size.height(), kLeastSize, kMaxMetres, field, "size.height"));
  RETURN_IF_ERROR(CheckField(size.depth(), kLeastSize, kMaxMetres, field, "size.depth"));
  return Size::OfMetres(size.width(), size.height(), size.depth());
}

// A model's triangles may stand a rounding error higher than its size, and then nobody steps over
// it.
void AllowForRounding(Size& size) {
  if (size.height == kStepHeight) ++size.height;
}

absl::StatusOr<Traits> ReadTraits(const v1::Traits& message, const std::string& field) {
  RETURN_IF_ERROR(CheckField(message.clearance(), 0, kMaxMetres, field, "traits.clearance"));
  RETURN_IF_ERROR(CheckField(message.elevation(), 0, kMaxMetres, field, "traits.elevation"));
  RETURN_IF_ERROR(CheckField(message.spacing(), 0, kMaxMetres, field, "traits.spacing"));
  Traits traits{.has_front = message.has_front(),
                .joins = message.joins(),
                .corner = message.corner(),
                .loose = message.loose(),
                .fitted = message.fitted(),
                .raised = message.raised(),
                .varied = message.varied(),
                .staffed = message.staffed(),
                .tucks = message.tucks(),
                .fixed = message.fixed()};
  RETURN_IF_ERROR(CheckField(message.zones_size(), 0, v1::Traits::Area_ARRAYSIZE, field,
                             "traits.zones", "zones"));
  for (const int zone : message.zones()) {
    RETURN_IF_ERROR(CheckField(zone, 0, v1::Traits::Area_MAX, field, "traits.zones", ""));
    traits.zones.push_back(static_cast<Traits::Area>(zone));
  }
  if (message.has_clearance()) traits.clearance = ToMm(message.clearance());
  if (message.has_elevation()) traits.elevation = ToMm(message.elevation());
  if (message.has_spacing()) traits.spacing = ToMm(message.spacing());
  return traits;
}

absl::Status ReadSurfaces(const Surfaces& surfaces, bool has_model, const std::string& field,
                          Piece& piece) {
  if (surfaces.size() > kMaxSurfaces) {
    return Invalid(field, " has more than the limit of ", kMaxSurfaces, " surfaces");
  }
  for (const v1::Surface& surface : surfaces) {
    for (const double length : {surface.height(), surface.width(), surface.depth(),
                                surface.headroom(), std::abs(surface.x()), std::abs(surface.z())}) {
      RETURN_IF_ERROR(CheckField(length, 0, kMaxMetres, field, "surfaces: a length"));
    }
    if (has_model && !IsSupport(surface)) continue;
    const Rect rect = Rect::Around({ToMm(surface.x()), ToMm(surface.z())}, ToMm(surface.width()),
                                   ToMm(surface.depth()));
    piece.surfaces.push_back({Intersection(rect, Body({}, piece.size).outline()),
                              ToMm(surface.height()), ToMm(surface.headroom())});
  }
  return absl::OkStatus();
}

void MakeBox(Piece& piece) {
  piece.is_box = true;
  piece.surfaces = {{Body({}, piece.size).outline(), piece.size.height, 0}};
}

absl::StatusOr<Pose> ReadPinned(const v1::Pose& pose, const std::string& field) {
  constexpr double kMostYaw = 3600;
  const v1::Position& at = pose.position();
  RETURN_IF_ERROR(CheckField(at.x(), 0, kMaxMetres, field, "pinned.position.x"));
  RETURN_IF_ERROR(CheckField(at.y(), -kMaxMetres, kMaxMetres, field, "pinned.position.y"));
  RETURN_IF_ERROR(CheckField(at.z(), 0, kMaxMetres, field, "pinned.position.z"));
  RETURN_IF_ERROR(CheckField(pose.yaw(), -kMostYaw, kMostYaw, field, "pinned.yaw", "degrees"));
  return PoseOf(pose);
}

}  // namespace

absl::StatusOr<Piece> ReadObject(const v1::Object& object, const v1::Kind* kind,
                                 const std::string& field) {
  Piece piece{.id = object.id(),
              .category = object.category().empty() ? object.id() : object.category(),
              .is_prop = object.has_prop(),
              .portable = object.prop().portable(),
              .given = !object.has_instance(),
              .grows = object.instance().grows()};
  ASSIGN_OR_RETURN(piece.size, ReadSize(object.size(), field));
  if (!object.model().empty()) AllowForRounding(piece.size);
  const bool inherits = kind != nullptr && !object.has_traits();
  ASSIGN_OR_RETURN(piece.traits,
                   ReadTraits(inherits ? kind->thing().traits() : object.traits(), field));
  // The caller's size stands, and so does their wish to have it in the room.
  piece.traits.fitted &= !piece.given && !object.has_pinned();
  piece.traits.raised &= !inherits;
  RETURN_IF_ERROR(ReadSurfaces(object.surfaces(), !object.model().empty(), field, piece));
  if (piece.surfaces.empty() && object.model().empty()) MakeBox(piece);
  if (object.has_importance()) {
    RETURN_IF_ERROR(CheckField(object.importance(), 0, 1, field, "importance", ""));
    piece.importance = object.importance();
  } else if (kind != nullptr) {
    piece.importance = kWishedImportance;
  }
  piece.asked = kind != nullptr && piece.importance >= 1 && !piece.is_prop &&
                (piece.given || kind->thing().source() == kRequestSource);
  if (piece.is_prop) piece.importance = kWishedImportance;
  if (object.has_pinned()) {
    ASSIGN_OR_RETURN(piece.pinned, ReadPinned(object.pinned(), field));
  }
  return piece;
}

absl::StatusOr<std::vector<Piece>> ReadModels(const v1::Kind& kind, const std::string& field) {
  if (kind.models_size() > kMaxModels) {
    return Invalid(field, " has more than the limit of ", kMaxModels, " models");
  }
  const v1::Thing& thing = kind.thing();
  const std::string thing_field = field + ".thing";
  RETURN_IF_ERROR(CheckField(thing.likelihood(), 0, 1, thing_field, "likelihood", ""));
  Piece base{.category = thing.name()};
  if (thing.likelihood() > 0) base.importance = thing.likelihood();
  if (thing.source() == kRequestSource) base.importance = kWishedImportance;
  ASSIGN_OR_RETURN(base.traits, ReadTraits(thing.traits(), thing_field));

  std::vector<Piece> pieces;
  if (kind.models().empty()) {
    ASSIGN_OR_RETURN(base.size, ReadSize(thing.size(), thing_field));
    MakeBox(pieces.emplace_back(base));
  }
  for (const v1::Model& model : kind.models()) {
    const std::string model_field = absl::StrCat(field, ".models[", pieces.size(), "]");
    Piece& piece = pieces.emplace_back(base);
    piece.traits.fitted &= model.parametric();
    ASSIGN_OR_RETURN(piece.size, ReadSize(model.size(), model_field));
    AllowForRounding(piece.size);
    RETURN_IF_ERROR(ReadSurfaces(model.surfaces(), /*has_model=*/true, model_field, piece));
  }
  return pieces;
}

}  // namespace diorama::placer
