// The buildings on open ground. Each is read as a site of its own, and built by the shell's code.
#include <algorithm>
#include <map>
#include <set>

#include "common/parallel.h"
#include "common/space/room_message.h"
#include "glm/common.hpp"
#include "services/renderer/land/land.h"
#include "services/renderer/land/shut_house.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

constexpr int kMostLots = 4000;
constexpr int kMostHouses = 200;       // That differ.
constexpr float kFootingDepth = 0.4F;  // Metres under the ground floor, as the shell builds it.

constexpr glm::vec3 kLamplight(0.85F, 0.52F, 0.2F);

using Connections = google::protobuf::RepeatedPtrField<v1::Connection>;

// Only the ways out matter to a building's outside.
void AddWaysOut(const Connections& connections, const std::set<std::string>& open,
                v1::Scene& scene) {
  std::set<std::string> rooms;
  for (const v1::Space& space : scene.spaces()) rooms.insert(space.id());
  for (const v1::Connection& connection : connections) {
    const bool from = rooms.contains(connection.from().location());
    if (from == rooms.contains(connection.to().location())) continue;
    const auto is_out = [&](const std::string& id) { return id == kOutside || open.contains(id); };
    if (std::ranges::none_of(connection.between(), is_out)) continue;
    v1::Connection& way = *scene.add_connections() = connection;
    way.add_between(kOutside);
    way.set_kind(v1::Connection::ADJOINING);
  }
}

void StateHouse(const Site& site, const v1::Lot& lot, const std::vector<const v1::Space*>& rooms,
                House& house) {
  v1::Scene& scene = house.scene;
  *scene.mutable_place() = lot.place();
  *scene.mutable_building() = lot.building();
  scene.mutable_building()->clear_storeys();
  *scene.mutable_ground() = site.scene.ground();
  house.is_entered = lot.shell().empty();
  if (house.is_entered) {
    for (const v1::Space* room : rooms) *scene.add_spaces() = *room;
    std::set<std::string> open;
    for (const Space& space : site.spaces) {
      if (space.is_open()) open.insert(space.id());
    }
    return AddWaysOut(site.scene.connections(), open, scene);
  }
  v1::Ground& ground = *scene.mutable_ground();
  ground.set_x(-kFarthest / 2);
  ground.set_z(-kFarthest / 2);
  ground.set_width(kFarthest);
  ground.set_depth(kFarthest);
  for (const v1::Space& space : lot.shell()) {
    if (space.storey() >= 0) *scene.add_spaces() = space;
  }
  AddWaysOut(lot.shell_connections(), {}, scene);
  for (v1::Connection& way : *scene.mutable_connections()) way.set_has_door(true);
}

PieceSet BuildHouse(const Site& site, House& house) {
  Site& own = *house.site;
  own.font = site.font;
  own.is_shut = !house.is_entered;
  for (Space& space : own.spaces) {
    space.palette->look.time = site.land->time;
    space.palette->look.is_shell = true;
  }
  if (site.land->weather.is_snowy() && own.exterior.is_grounded)
    own.exterior.roofing_finish = {"snow"};
  MakePalettes(1, own);
  // Such glass glows with the day only to one who is inside.
  for (Space& space : own.spaces) {
    Material& pane = space.palette->pane.material;
    if (pane.texture.empty()) continue;
    pane.colour = {glm::vec3(space.palette->look.window == "leaded" ? 0.16F : 0.5F), 1};
    pane.emission = site.land->time > Time::kDay ? kLamplight : glm::vec3(0);
    pane.roughness = 0.15F;
  }
  PieceSet set;
  const auto merge = [&](const Piece& piece, Mesh mesh) { set.Merge(piece, std::move(mesh)); };
  if (house.is_entered) {
    BuildOutside(own, own.font, [&](Piece piece, Mesh mesh) {
      piece.space = site.by_id.at(piece.space->id());
      set.Add(std::move(piece), std::move(mesh));
    });
  } else {
    BuildShutHouse(own, site.land->time, merge);
  }
  own.font.clear();
  for (const Piece& piece : set.pieces) {
    for (const glm::vec3 at : CornersInSite(piece, BoundsOf(set.meshes[piece.mesh])))
      house.bounds.Add(at);
  }
  const std::vector<Mass> masses = MassesOf(own);
  const auto lowest = std::ranges::find(masses, &GroundStoreyOf(own), &Mass::storey);
  if (lowest != masses.end()) house.footprint = lowest->outer;
  return set;
}

// Where the ground falls away under the building's own footing.
void AddPlinth(const Land& land, const Lot& lot, Blocks& blocks) {
  const Region footprint = lot.Footprint();
  const float top = static_cast<float>(lot.stated->level()) - kFootingDepth;
  float lowest = top;
  for (const auto& [from, to] : footprint.Edges()) {
    const Course edge = Course({Raised(from, 0), Raised(to, 0)}).Divided(1);
    for (const glm::vec3 at : edge.points()) lowest = std::min(lowest, land.GroundAt(Level(at)));
  }
  if (lowest < top && lot.house->site->exterior.is_grounded) {
    blocks.AddPrism({nullptr, &lot.house->site->exterior.footing, nullptr}, footprint,
                    lowest - kFootingDepth, top + kFilm);
  }
}

}  // namespace

absl::Status ReadLots(const Site& site, Land& land) {
  RETURN_IF_ERROR(CheckCount("lots", site.scene.lots_size(), kMostLots));
  std::map<std::string, std::vector<const v1::Space*>> rooms;
  for (const v1::Space& space : site.scene.spaces()) {
    if (!space.details().open()) rooms[space.details().lot()].push_back(&space);
  }
  std::map<std::string, House*> alike;
  std::set<std::string> ids;
  int spaces = 0;
  for (const v1::Lot& stated : site.scene.lots()) {
    const std::string field = absl::StrCat("lots[", land.lots.size(), "]");
    RETURN_IF_ERROR(CheckText(field + ".id", stated.id()));
    RETURN_IF_ERROR(CheckText(field + ".place.name", stated.place().name()));
    if (stated.id().empty() || !ids.insert(stated.id()).second) {
      return Invalid(field, ".id is empty or used twice; give each its own");
    }
    const v1::Position& at = stated.pose().position();
    RETURN_IF_ERROR(CheckRange(field + ".level", stated.level(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckRange(field + ".pose.position.x", at.x(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckRange(field + ".pose.position.z", at.z(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckRange(field + ".pose.yaw", stated.pose().yaw(), -720, 720));
    if (stated.shell().empty() && rooms[stated.id()].empty()) {
      return Invalid(field, " has no shell, and no space names it as its lot");
    }
    House house;
    StateHouse(site, stated, rooms[stated.id()], house);
    const auto [same, is_new] = alike.try_emplace(house.scene.SerializeAsString());
    if (is_new) {
      RETURN_IF_ERROR(CheckCount("the list of lots that differ", std::ssize(alike), kMostHouses));
      spaces += house.scene.spaces_size();
      RETURN_IF_ERROR(CheckCount("the list of those lots' rooms", spaces, 2 * kMaxSiteSpaces));
      // Houses that follow each other have paints and names that do.
      house.scene.set_seed(static_cast<uint32_t>(land.seed) + land.houses.size());
      same->second = &land.houses.emplace_back(std::move(house));
      absl::StatusOr<Site> read = ReadSite(same->second->scene);
      if (!read.ok()) return Invalid("in ", field, ", ", read.status().message());
      same->second->site.emplace(*std::move(read));
    }
    Lot& lot = land.lots.emplace_back(Lot{&stated, same->second});
    if (lot.house->is_entered) continue;
    lot.frame.position = {at.x(), stated.level(), at.z()};
    lot.frame.yaw = static_cast<float>(stated.pose().yaw());
  }
  return absl::OkStatus();
}

void BuildLots(const Site& site, int threads, Land& land) {
  std::vector<PieceSet> built(land.houses.size());
  ParallelFor(static_cast<int>(built.size()), threads,
              [&](int i, int) { built[i] = BuildHouse(site, land.houses[i]); });
  PieceSet& all = land.pieces;
  for (size_t i = 0; i < built.size(); ++i) {
    House& house = land.houses[i];
    for (Piece& piece : built[i].pieces) {
      piece.mesh += static_cast<int>(all.meshes.size());
      (house.is_entered ? all.pieces : house.own).push_back(std::move(piece));
    }
    std::ranges::move(built[i].meshes, std::back_inserter(all.meshes));
  }
  Blocks plinths;
  for (const Lot& lot : land.lots) {
    AddPlinth(land, lot, plinths);
    for (Piece piece : lot.house->own) {
      piece.space = land.open;
      piece.id = absl::StrCat(lot.stated->id(), ":", NameOf(piece.kind));
      piece.category = lot.stated->place().name();
      piece.position = lot.frame.position;
      piece.yaw = lot.frame.yaw;
      all.pieces.push_back(std::move(piece));
    }
  }
  Mesh mesh = std::move(plinths).Finish();
  if (mesh.parts.empty()) return;
  all.Add({.kind = Kind::kWall, .space = land.open, .category = "plinth"}, std::move(mesh));
}

}  // namespace diorama::renderer
